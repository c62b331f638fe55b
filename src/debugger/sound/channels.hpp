// The eleven sound channels: their names, and what each is playing.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "base/clock.hpp"
#include "base/result.hpp"
#include "machine/sound/channels.hpp"

namespace scarab {
class Machine;
struct SoundState;
}  // namespace scarab

namespace scarab::debugger::sound {

inline constexpr unsigned fm_channel_count = dac_sound_channel;
inline constexpr unsigned noise_channel = sound_channel_count - 1;

// As commands and JSON spell them.
inline constexpr std::array<std::string_view, sound_channel_count> channel_words{
    "fm1", "fm2", "fm3", "fm4", "fm5", "fm6", "dac", "psg1", "psg2", "psg3", "noise"};
inline constexpr std::array<const char*, sound_channel_count> channel_titles{
    "FM 1", "FM 2", "FM 3", "FM 4", "FM 5", "FM 6", "DAC", "PSG 1", "PSG 2", "PSG 3", "Noise"};

[[nodiscard]] inline SoundChannels just(unsigned channel) {
    return SoundChannels{}.set(channel);
}
// One channel, or "fm", "psg" or "all".
[[nodiscard]] Result<SoundChannels> channels_named(std::string_view word);
// Such as "FM 1, DAC".
[[nodiscard]] std::string channels_text(SoundChannels channels);
// Such as "FM 2 muted" or "Only DAC", whichever is shorter. Empty if all are heard.
[[nodiscard]] std::string muting_text(SoundChannels muted);

// The nearest of the tempered scale, with A4 at 440 Hz.
struct Note {
    int midi = 0;
    int cents = 0;

    [[nodiscard]] static Note nearest(double hertz);
    // Such as "C#4".
    [[nodiscard]] std::string name() const;
};

// Levels are in decibels from full volume, and this one stands for silence.
inline constexpr double silent_level = -96;

struct ChannelReading {
    bool keyed = false;  // for the DAC, switched on; for the PSG, not silenced
    double level = silent_level;
    std::optional<double> hertz;
    bool left = true;
    bool right = true;
    std::string detail;  // such as "algorithm 4" or "white"

    [[nodiscard]] bool sounds() const { return level > silent_level; }
    // "LR", "L", "R" or "off".
    [[nodiscard]] const char* sides() const;
};

// A copy of the chips, caught up with the rest of the machine.
[[nodiscard]] SoundState chips_now(const Machine& machine);
[[nodiscard]] VideoStandard standard_of(const Machine& machine);
[[nodiscard]] double fm_rate_of(const Machine& machine);

[[nodiscard]] std::array<ChannelReading, sound_channel_count> read_channels(const Machine& machine);

}  // namespace scarab::debugger::sound

// An FM channel's voice: how its four operators are wired, set, and sounding.
#pragma once

#include "debugger/sound/channels.hpp"
#include "ym2612/operator.hpp"

namespace scarab::ym2612 {
struct State;
}

namespace scarab::debugger::sound {

// A field of an operator's registers.
struct Parameter {
    const char* key;  // in JSON
    const char* sign;
    const char* meaning;
    u8 address;  // for operator 1 of channel 1
    u8 shift;
    u8 mask;
};

inline constexpr auto parameters = std::to_array<Parameter>({
    {"total_level", "TL", "total level, in steps of 0.75 dB down", 0x40, 0, 0x7F},
    {"attack_rate", "AR", "attack rate", 0x50, 0, 0x1F},
    {"decay_rate", "DR", "decay rate", 0x60, 0, 0x1F},
    {"sustain_level", "SL", "sustain level, in steps of 3 dB down", 0x80, 4, 0x0F},
    {"sustain_rate", "SR", "sustain rate, the second decay", 0x70, 0, 0x1F},
    {"release_rate", "RR", "release rate", 0x80, 0, 0x0F},
    {"key_scale", "KS", "key scaling of the rates", 0x50, 6, 0x03},
    {"multiple", "MUL", "frequency multiple, of which 0 is a half", 0x30, 0, 0x0F},
    {"detune", "DT", "detune: 1 to 3 up, 5 to 7 down", 0x30, 4, 0x07},
    {"tremolo", "AM", "whether the LFO's tremolo acts", 0x60, 7, 0x01},
    {"ssg", "SSG", "SSG-EG: 8 to 15 are repeating envelopes", 0x90, 0, 0x0F},
});

// In the order of `ym2612::Stage`.
inline constexpr std::array stage_words{"attack", "decay", "sustain", "release"};

struct OperatorReading {
    ym2612::OperatorRegisters registers;
    bool is_carrier = false;
    u8 modulators = 0;  // a bit for each operator that bends this one
    bool keyed = false;
    ym2612::Stage stage = ym2612::Stage::Release;
    double envelope = silent_level;  // a level, like the next three
    double level = silent_level;     // with the total level
    double peak = 0;
    double sustain = 0;  // below the peak
    double hertz = 0;
    // What each stage takes at this pitch; infinite where it stands still. The release is from the
    // sustain level.
    std::array<double, 4> seconds{};

    [[nodiscard]] u32 value_of(const Parameter& parameter) const;
    // A stage's word, or "off".
    [[nodiscard]] const char* stage_word() const;
};

struct Voice {
    u8 algorithm = 0;
    u8 feedback = 0;
    u8 block = 0;
    u16 number = 0;
    double hertz = 0;       // at which its wave repeats
    std::string_view mode;  // channel 3's "special" or "CSM", or empty
    u8 vibrato = 0;
    u8 tremolo = 0;
    std::optional<double> lfo_hertz;
    std::array<OperatorReading, 4> operators;

    // Such as "LFO 6.2 Hz, vibrato 3, tremolo 0".
    [[nodiscard]] std::string lfo_text() const;
};

[[nodiscard]] Voice read_voice(const ym2612::State& chip, unsigned channel, double fm_rate);
[[nodiscard]] Voice read_voice(const Machine& machine, unsigned channel);

// From $100 in the second bank. `first` is that of operator 1 of channel 1.
[[nodiscard]] u16 register_address(u8 first, unsigned channel, unsigned op = 0);

}  // namespace scarab::debugger::sound

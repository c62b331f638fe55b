// Each channel's wave just before the present, whether it is muted or not.
#pragma once

#include <span>
#include <vector>

#include "debugger/sound/channels.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::sound {

// 12 ms at the FM chip's rate.
inline constexpr std::size_t scope_length = 640;

struct Scope {
    // A channel at full volume swings over this.
    static constexpr int full_swing = 512;

    // They start at a rising edge, so that a steady note stands still. Empty for a silent channel.
    std::vector<s16> samples;
    s16 lowest = 0;
    s16 highest = 0;

    // In decibels from full volume.
    [[nodiscard]] double level() const;
};

struct Scopes {
    std::array<Scope, sound_channel_count> channels;
    std::optional<double> dac_rate;  // of the samples that it was being fed
};

// It replays a frame, and the one under way.
[[nodiscard]] Scopes read_scopes(Past& past);

// For drawing a long wave: the lowest and highest of each of that many equal parts.
[[nodiscard]] std::vector<std::pair<u8, u8>> outline_of(std::span<const u8> levels,
                                                        std::size_t parts);

}  // namespace scarab::debugger::sound

// The chip makes a sample in 24 cycles, each the slot of one operator.
#pragma once

#include <array>

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::ym2612 {

// Both count from power-on.
using Sample = s64;
using Cycle = s64;

inline constexpr unsigned channel_count = 6;
inline constexpr unsigned operator_count = 4;
inline constexpr unsigned cycles_per_sample = channel_count * operator_count;
inline constexpr Ticks ticks_per_cycle = ticks_per_fm_sample / cycles_per_sample;

inline constexpr Sample last_sample = never / ticks_per_fm_sample;
inline constexpr Between any_time{0, never};
inline constexpr Between any_sample{0, last_sample};

// Slots and registers both list a channel's operators as 1, 3, 2, 4. The table is its own inverse.
inline constexpr std::array<unsigned, operator_count> operator_order{0, 2, 1, 3};

[[nodiscard]] constexpr unsigned slot_of(unsigned channel, unsigned op) {
    return operator_order[op] * channel_count + channel;
}

// The first cycle after `cycle` that is `turn` in a round of `round` cycles.
[[nodiscard]] constexpr Cycle next_turn(Cycle cycle, unsigned turn, unsigned round) {
    return cycle + round - (cycle + round - turn) % round;
}

}  // namespace scarab::ym2612

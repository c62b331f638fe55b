// The phase generator: how far an operator's 20-bit phase moves in a sample.
#pragma once

#include <algorithm>
#include <array>

#include "ym2612/operator.hpp"

namespace scarab::ym2612 {

// The frequency number with one bit of fraction, bent by the top five bits of the LFO's step.
[[nodiscard]] constexpr u32 with_vibrato(u32 number, u32 depth, u32 lfo_step) {
    // A quarter wave for each depth, in quarters. Depths 6 and 7 are twice and four times 5.
    constexpr std::array<std::array<u8, 8>, 6> quarter_waves{{
        {0, 0, 0, 0, 0, 0, 0, 0},
        {0, 0, 0, 0, 1, 1, 1, 1},
        {0, 0, 0, 1, 1, 1, 2, 2},
        {0, 0, 1, 1, 2, 2, 3, 3},
        {0, 0, 1, 2, 2, 2, 3, 4},
        {0, 0, 2, 3, 4, 4, 5, 6},
    }};
    const u32 row = std::min(depth, 5U);
    const u32 weight = quarter_waves[row][bits<4, 2>(bit<5>(lfo_step) ? ~lfo_step : lfo_step)];
    // The chip multiplies by adding shifted copies, each of which loses its fraction.
    const u32 top = number >> 4;
    const u32 product = (bit<2>(weight) ? top : 0) + (bit<1>(weight) ? top >> 1 : 0) +
                        (bit<0>(weight) ? top >> 2 : 0);
    const u32 bend = (product << (depth - row)) >> 2;
    return bits<11, 0>(bit<6>(lfo_step) ? 2 * number - bend : 2 * number + bend);
}

// Doubles every two octaves; detune 2 and 3 start two and three octaves further on.
[[nodiscard]] constexpr u32 detune_amount(u32 detune, u32 key_code) {
    constexpr std::array<u8, 8> mantissas{16, 17, 19, 20, 22, 24, 27, 29};
    if (detune == 0) {
        return 0;
    }
    const u32 position = std::min(key_code, 28U) + 4 * (detune == 1 ? 1 : detune + 1);
    return mantissas[position % 8] >> (5 - position / 8);
}

[[nodiscard]] constexpr u32 phase_increment(const Operator& op, u32 lfo_step) {
    const u32 number = op.vibrato_depth == 0
                           ? 2 * op.frequency.number()
                           : with_vibrato(op.frequency.number(), op.vibrato_depth, lfo_step);
    const u32 base = (number << op.frequency.block()) >> 2;
    const u32 detune = detune_amount(op.registers.detune(), op.frequency.key_code());
    // Detuning a very low note downwards wraps to a very high one, which GEMS instruments use.
    const u32 detuned = bits<16, 0>(op.registers.detune_down() ? base - detune : base + detune);
    const u32 multiple = op.registers.multiple();
    return bits<19, 0>(multiple == 0 ? detuned / 2 : detuned * multiple);
}

}  // namespace scarab::ym2612

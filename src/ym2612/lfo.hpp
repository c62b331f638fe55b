// The low-frequency oscillator behind vibrato and tremolo: 128 steps a wave. Its state changes only
// when it is written, and gives the step of any later sample.
#pragma once

#include "ym2612/timing.hpp"

namespace scarab::ym2612 {

struct Lfo {
    struct Position {
        u32 step;
        Sample until;  // the first sample of the following step
    };

    bool enabled = false;
    u8 rate = 0;
    u8 step = 0;            // as last written
    u8 step_length = 108;   // of that step, which a change of rate makes odd
    Sample step_start = 0;  // the sample in which the divider was cleared for that step

    [[nodiscard]] Position at(Sample sample) const;

    // Register $22, during `cycle`.
    void write(Cycle cycle, u8 value);

    bool operator==(const Lfo&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("enabled", self.enabled);
        visit("rate", self.rate, Bits{3});
        visit("step", self.step, Bits{7});
        visit("step_length", self.step_length, Bits{7});
        visit("step_start", self.step_start, any_sample);
    }
};

// A triangle that starts at its deepest, so a stopped LFO still attenuates.
[[nodiscard]] constexpr u32 deepest_tremolo(u32 lfo_step) {
    return 2 * bits<5, 0>(bit<6>(lfo_step) ? lfo_step : ~lfo_step);
}

// How far each depth shifts that to the right.
inline constexpr std::array<u8, 4> tremolo_shifts{7, 3, 1, 0};

}  // namespace scarab::ym2612

// Everything that the PSG remembers. The default is power-on at tick 0.
#pragma once

#include <array>

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::psg {

// Steps of the chip's dividers: a time since power-on, or a duration.
using Steps = s64;

inline constexpr Ticks ticks_per_step = 16 * ticks_per_z80_cycle;
inline constexpr u8 muted = 15;

// A counter that flips its output each time it runs out, and only then takes a new period.
struct Divider {
    u16 steps_left = 0;  // before the step in which it flips
    bool high = false;

    bool operator==(const Divider&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("steps_left", self.steps_left, Bits{10});
        visit("high", self.high);
    }
};

struct Tone {
    u16 period = 0;
    u8 attenuation = muted;  // in steps of 2 dB
    Divider divider;

    bool operator==(const Tone&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("period", self.period, Bits{10});
        visit("attenuation", self.attenuation, Bits{4});
        visit("divider", self.divider);
    }
};

struct Noise {
    static constexpr u16 seed = 0x8000;
    static constexpr u8 rate_of_third_tone = 3;

    bool white = false;
    u8 rate = 0;
    u8 attenuation = muted;
    Divider divider;
    u16 shifter = seed;  // bit 0 is the output

    bool operator==(const Noise&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("white", self.white);
        visit("rate", self.rate, Bits{2});
        visit("attenuation", self.attenuation, Bits{4});
        visit("divider", self.divider);
        visit("shifter", self.shifter);
    }
};

struct State {
    Ticks present = 0;  // every step before this has run
    u8 latch = 3;       // the register that a data byte goes to: at first tone 2's attenuation
    std::array<Tone, 3> tones{};
    Noise noise;

    bool operator==(const State&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("present", self.present, Between{0, never});
        visit("latch", self.latch, Bits{3});
        visit("tones", self.tones);
        visit("noise", self.noise);
    }
};

}  // namespace scarab::psg

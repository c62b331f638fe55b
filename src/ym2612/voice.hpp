// A channel's four operators wired by an algorithm, over samples in which no level or pitch moves.
#pragma once

#include <array>
#include <span>

#include "ym2612/timing.hpp"

namespace scarab::ym2612 {

// The 14-bit outputs that modulate later samples.
struct Modulators {
    s16 first = 0;
    s16 first_before = 0;
    s16 second = 0;

    bool operator==(const Modulators&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("first", self.first);
        visit("first_before", self.first_before);
        visit("second", self.second);
    }
};

struct Voice {
    // Phases and increments fill the top of their words, where they wrap by themselves.
    static constexpr int phase_shift = 12;
    // From here on an operator gives zero, whatever its phase.
    static constexpr u32 inaudible = 13 * 64;
    static constexpr u32 longest_render = 256;

    std::array<u32, operator_count> phases{};
    std::array<u32, operator_count> increments{};
    std::array<u32, operator_count> attenuations{};  // at most `inaudible`
    u32 algorithm = 0;
    u32 feedback = 0;
    Modulators modulators;

    // Fills `output` with 9-bit samples, no more than `longest_render`.
    void render(std::span<s16> output);
};

}  // namespace scarab::ym2612

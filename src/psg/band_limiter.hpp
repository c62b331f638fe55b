// Turns a signal that jumps at the PSG's steps into samples at the FM chip's rate, without aliases.
// Each jump adds a smoothed edge, so the cost follows the number of jumps and not of steps.
#pragma once

#include <array>
#include <vector>

#include "psg/state.hpp"

namespace scarab::psg {

class BandLimiter {
public:
    // An edge spreads over this many samples, and so is heard half as many late.
    static constexpr std::size_t edge_length = 16;
    // The most that `finish` may move on at once.
    static constexpr Ticks longest_stretch = 2048 * ticks_per_fm_sample;

    // `step` lies in the stretch that the next `finish` ends.
    void add_jump(Steps step, s16 height);

    // Appends the samples that end by `now`.
    void finish(Ticks now, std::vector<s16>& samples);

    // Forgets all jumps. The signal is zero, and its next sample the one that holds `now`.
    void restart(Ticks now);

private:
    Ticks start_ = 0;  // of the next sample
    s32 level_ = 0;
    // From each sample to the next, starting at `start_`.
    std::array<s32, longest_stretch / ticks_per_fm_sample + edge_length + 1> differences_{};
};

}  // namespace scarab::psg

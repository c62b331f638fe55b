// Turns a signal that jumps at the PSG's steps into samples at the FM chip's rate, without aliases.
// Each jump adds a smoothed edge, so the cost follows the number of jumps and not of steps.
#pragma once

#include <array>
#include <numeric>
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
    void add_jump(Steps step, s16 height) {
        const u32 place = static_cast<u32>(step * ticks_per_step - start_) / ticks_per_place;
        const std::size_t sample = place / places;
        const s16* const edge = &edges[place % places][group - sample % group];
        s32* const differences = &differences_[sample - sample % group];
        for (std::size_t tap = 0; tap < edge_length + group; ++tap) {
            differences[tap] += edge[tap] * height;
        }
    }

    // Appends the samples that end by `now`.
    void finish(Ticks now, std::vector<s16>& samples);

    // Forgets all jumps. The signal is zero, and its next sample the one that holds `now`.
    void restart(Ticks now);

private:
    // Steps fall on 21 different places within a sample, and each place has its own edge.
    static constexpr u32 ticks_per_place = std::gcd(ticks_per_step, ticks_per_fm_sample);
    static constexpr u32 places = ticks_per_fm_sample / ticks_per_place;

    // Edges have zeros on both sides, so that they can be added to whole groups of samples. A
    // vector that half overlapped one just stored would have to wait for the cache.
    static constexpr std::size_t group = 8;
    using Edge = std::array<s16, group + edge_length + group>;

    static std::array<Edge, places> make_edges() noexcept;
    static const std::array<Edge, places> edges;

    Ticks start_ = 0;  // of the next sample
    s32 level_ = 0;
    // From each sample to the next, starting at `start_`.
    alignas(group * sizeof(s32))
        std::array<s32, longest_stretch / ticks_per_fm_sample + edge_length + group> differences_{};
};

}  // namespace scarab::psg

// The analogue circuit after the chips: it sums them, blocks DC and cuts the treble.
#pragma once

#include <span>

#include "base/fast_paths.hpp"
#include "base/stereo_sample.hpp"

namespace scarab {

enum class LowPass : u8 { Model1, Model2, None };

class Mixer {
public:
    void set_low_pass(LowPass low_pass) { low_pass_ = low_pass; }
    void set_fast_paths(FastPaths paths) {
        skips_silence_ = paths.blocks;
        avx2_ = paths.vectors && has_avx2();
    }

    // Takes the samples of each chip as it gives them. All three spans have one length.
    void mix(std::span<const StereoSample> fm, std::span<const s16> psg,
             std::span<StereoSample> output);

private:
    // The charge on the capacitors of one side.
    struct Side {
        s64 offset = 0;
        s64 smoothed = 0;
        s64 fm_smoothed = 0;
        s64 fm_slope = 0;

        bool operator==(const Side&) const = default;

        // Keeps one bit of fraction.
        template <LowPass low_pass>
        s32 filter(s16 fm, s16 psg);
    };

    template <LowPass low_pass>
    void mix_through(std::span<const StereoSample> fm, std::span<const s16> psg,
                     std::span<StereoSample> output);

    template <LowPass low_pass>
    [[nodiscard]] bool rests(std::span<const StereoSample> fm, std::span<const s16> psg) const;

    bool skips_silence_ = true;
    bool avx2_ = has_avx2();
    LowPass low_pass_ = LowPass::Model1;
    bool charged_ = false;
    Side left_;
    Side right_;
};

}  // namespace scarab

// The analogue circuit after the chips: it sums them, blocks DC and cuts the treble.
#pragma once

#include <span>

#include "base/stereo_sample.hpp"

namespace scarab {

enum class LowPass : u8 { Model1, Model2, None };

class Mixer {
public:
    void set_low_pass(LowPass low_pass) { low_pass_ = low_pass; }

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

        template <LowPass low_pass>
        s16 filter(s16 fm, s16 psg);
    };

    template <LowPass low_pass>
    void mix_through(std::span<const StereoSample> fm, std::span<const s16> psg,
                     std::span<StereoSample> output);

    LowPass low_pass_ = LowPass::Model1;
    bool charged_ = false;
    Side left_;
    Side right_;
};

}  // namespace scarab

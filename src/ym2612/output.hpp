// The output stage: it sends six channels through one 9-bit DAC to the left and right pins.
#pragma once

#include <array>
#include <vector>

#include "base/stereo_sample.hpp"
#include "ym2612/state.hpp"
#include "ym2612/track.hpp"

namespace scarab::ym2612 {

inline constexpr unsigned dac_channel = 5;

class Output {
public:
    // Channels 2, 4 and 6 have their turn at the DAC just before their new sample is ready.
    [[nodiscard]] static constexpr Sample delay(unsigned channel) { return 1 + channel % 2; }

    [[nodiscard]] Track& track(unsigned channel) { return tracks_[channel]; }
    [[nodiscard]] std::vector<StereoSample>& samples() { return samples_; }

    // The next sample to mix.
    [[nodiscard]] Sample position() const { return position_; }

    // Notes that register $2A had this level up to `until`.
    void hold_dac(s16 level, Sample until) {
        for (; dac_position_ < until; ++dac_position_) {
            dac_track_[dac_position_] = level;
        }
    }

    // Adds to both sides of one sample.
    void add_leak(Sample sample, s32 leak) {
        if (sample >= position_) {
            leak_track_[sample] += leak;
        }
    }

    // The tracks must hold everything before `until`.
    void mix(const State& state, Sample until);

    void restart(Sample position);

private:
    void mix_block(const State& state, Sample until);

    std::array<Track, channel_count> tracks_;
    Track dac_track_;
    Track leak_track_;
    Sample dac_position_ = 0;
    Sample position_ = 0;
    std::vector<StereoSample> samples_;
};

}  // namespace scarab::ym2612

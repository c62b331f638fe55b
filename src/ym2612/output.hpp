// The output stage: it sends six channels through one 9-bit DAC to the left and right pins.
#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "base/stereo_sample.hpp"
#include "ym2612/state.hpp"
#include "ym2612/track.hpp"

namespace scarab::ym2612 {

inline constexpr unsigned dac_channel = 5;

// The six channels, and then the DAC.
using Muted = std::bitset<channel_count + 1>;

class Output {
public:
    // Each channel has a turn at the pins. A YM2612 gives the level in its last cycle and the sign
    // in the others; a YM3438 gives the level in all but the first.
    static constexpr unsigned turn_length = 4;
    static constexpr std::array<unsigned, channel_count> turn_starts{12, 0, 20, 8, 16, 4};

    // Channels 2, 4 and 6 have their turn at the DAC just before their new sample is ready.
    [[nodiscard]] static constexpr Sample delay(unsigned channel) { return 1 + channel % 2; }

    [[nodiscard]] Track& track(unsigned channel) { return tracks_[channel]; }
    [[nodiscard]] std::vector<StereoSample>& samples() { return samples_; }

    // The next sample to mix.
    [[nodiscard]] Sample position() const { return position_; }

    // Notes that register $2A had this level up to `until`.
    void hold_dac(s16 level, Sample until) {
        dac_track_.fill(dac_position_, until, level);
        dac_position_ = std::max(dac_position_, until);
    }

    void set_muted(Muted muted) { muted_ = muted; }
    void set_mixing(bool mixing) { mixing_ = mixing; }
    [[nodiscard]] bool is_mixing() const { return mixing_; }
    void use_avx2(bool on) { avx2_ = on; }

    // Whether the mix reads that channel's track.
    [[nodiscard]] bool hears(const State& state, unsigned channel) const {
        return mixing_ && !(channel == dac_channel && state.dac.enabled);
    }

    // Adds to one sample.
    void add_leak(Sample sample, s32 left, s32 right) {
        if (sample >= position_ && mixing_ && !muted_[channel_count]) {
            left_[sample] += left;
            right_[sample] += right;
        }
    }

    // The tracks must hold everything before `until`.
    void mix(const State& state, Sample until);

    void restart(Sample position);

private:
    void mix_piece(const State& state, Sample until);
    void add_channels(const State& state, std::span<s16> left, std::span<s16> right);
    void add_loud_dac(const State& state, std::span<s16> left, std::span<s16> right);

    std::array<Track, channel_count> tracks_;
    Track dac_track_;
    // Sums in the making, which start from the leaks.
    Track left_;
    Track right_;
    Muted muted_;
    bool mixing_ = true;
    bool avx2_ = false;
    Sample dac_position_ = 0;
    Sample position_ = 0;
    std::vector<StereoSample> samples_;
};

}  // namespace scarab::ym2612

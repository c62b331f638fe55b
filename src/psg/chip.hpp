// The PSG inside the VDP, Sega's variant of the SN76489: three square waves and a noise generator.
#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "base/fast_paths.hpp"
#include "psg/band_limiter.hpp"
#include "psg/state.hpp"

namespace scarab::psg {

// A channel at full volume swings from 0 to this, where an FM channel swings over 16,384. That is
// the balance of a Model 1.
inline constexpr s16 full_level = 4200;

// A time before the state's present means the present.
class Chip {
public:
    explicit Chip(State& state);

    void write(Ticks now, u8 value);

    void set_muted(std::bitset<4> channels) { muted_ = channels; }
    void set_fast_paths(FastPaths paths) { avx2_ = paths.vectors && has_avx2(); }

    // While off there are no samples. Call `restart_output` after a change.
    void set_mixing(bool mixing) { mixing_ = mixing; }

    // Finishes every sample that ends by `now`.
    void run_to(Ticks now);

    // Finished samples at the FM chip's rate, for the caller to remove.
    [[nodiscard]] std::vector<s16>& samples() { return samples_; }

    // Call after assigning to the state. Samples start again at `start`, which is not before the
    // state's present.
    void restart_output(Ticks start);

private:
    [[nodiscard]] s16 volume_of(unsigned channel, u8 attenuation) const;
    void run_channels(Steps from, Steps until);
    void run_tone(unsigned channel, Steps from, Steps until);
    void run_noise(Steps from, Steps until);
    void set_level(unsigned channel, Steps step, s16 level);

    State& state_;
    std::array<s16, 4> levels_{};  // of each channel, as the band limiter last heard
    std::bitset<4> muted_;
    bool mixing_ = true;
    bool avx2_ = has_avx2();
    BandLimiter band_limiter_;
    std::vector<s16> samples_;
    s64 unwanted_samples_ = 0;  // those from before the start
};

}  // namespace scarab::psg

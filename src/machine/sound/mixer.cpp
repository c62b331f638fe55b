#include "machine/sound/mixer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>

#include "base/avx2.hpp"

namespace scarab {

namespace {

// Integers make the sound the same on every computer. Signals and factors have this many bits of
// fraction.
constexpr int fraction_bits = 16;
constexpr s64 one = s64{1} << fraction_bits;

// An FM channel fills a quarter of the output's range.
constexpr s64 fm_gain = 32 * one;

// The coupling capacitor: a high-pass at 8 Hz.
constexpr int offset_shift = 10;

// One pole on the sum, 3 dB down at 3.39 kHz in a Model 1 (up to VA2) and 3.79 kHz in a Model 2.
constexpr s64 model1_pole = 21'713;
constexpr s64 model2_pole = 23'750;

// A Model 2 first passes the FM alone through two more, at 7 kHz with a Q of 1. Some emulators make
// that pair flat, but MDFourier's recordings of a console show its hump below the cutoff.
constexpr s64 model2_fm_spring = 29'161;
constexpr s64 model2_fm_damping = 28'391;

// Sampled poles let more treble through than analogue ones. Holding back a part of their last step
// makes up for that, to within 0.2 dB up to 20 kHz.
constexpr int pole_held_shift = 3;
constexpr int pair_held_shift = 2;

constexpr s64 scaled(s64 signal, s64 factor) {
    return (signal * factor) >> fraction_bits;
}

// From one bit of fraction.
constexpr s16 rounded_and_clipped(s32 signal) {
    return static_cast<s16>(std::clamp<s32>((signal + 1) >> 1, std::numeric_limits<s16>::min(),
                                            std::numeric_limits<s16>::max()));
}

template <typename Value>
bool is_level(std::span<const Value> values) {
    return std::memcmp(values.data(), values.data() + 1, values.size_bytes() - sizeof(Value)) == 0;
}

}  // namespace

template <LowPass low_pass>
s32 Mixer::Side::filter(s16 fm, s16 psg) {
    s64 signal = fm * fm_gain;
    if constexpr (low_pass == LowPass::Model2) {
        fm_slope =
            scaled(fm_slope, model2_fm_damping) + scaled(signal - fm_smoothed, model2_fm_spring);
        fm_smoothed += fm_slope;
        signal = fm_smoothed - (fm_slope >> pair_held_shift);
    }
    signal += psg * one - offset;
    offset += signal >> offset_shift;
    if constexpr (low_pass != LowPass::None) {
        constexpr s64 pole = low_pass == LowPass::Model1 ? model1_pole : model2_pole;
        const s64 step = scaled(signal - smoothed, pole);
        smoothed += step;
        signal = smoothed - (step >> pole_held_shift);
    }
    return static_cast<s32>(signal >> (fraction_bits - 1));
}

// Whether the input is level, and the capacitors have settled on it.
template <LowPass low_pass>
bool Mixer::rests(std::span<const StereoSample> fm, std::span<const s16> psg) const {
    Side left = left_;
    Side right = right_;
    left.filter<low_pass>(fm[0].left, psg[0]);
    right.filter<low_pass>(fm[0].right, psg[0]);
    return left == left_ && right == right_ && is_level(fm) && is_level(psg);
}

// Only the filters go sample by sample. Clipping has a loop of its own, which vectorises.
template <LowPass low_pass>
void Mixer::mix_through(std::span<const StereoSample> fm, std::span<const s16> psg,
                        std::span<StereoSample> output) {
    Side left = left_;
    Side right = right_;
    if (skips_silence_ && rests<low_pass>(fm, psg)) {
        std::ranges::fill(
            output, StereoSample{rounded_and_clipped(left.filter<low_pass>(fm[0].left, psg[0])),
                                 rounded_and_clipped(right.filter<low_pass>(fm[0].right, psg[0]))});
        return;
    }

    constexpr std::size_t longest_piece = 1088;
    std::array<s32, 2 * longest_piece> filtered;
    for (std::size_t done = 0; done < output.size(); done += longest_piece) {
        const std::size_t count = std::min(longest_piece, output.size() - done);
        for (std::size_t i = 0; i < count; ++i) {
            filtered[2 * i] = left.filter<low_pass>(fm[done + i].left, psg[done + i]);
            filtered[2 * i + 1] = right.filter<low_pass>(fm[done + i].right, psg[done + i]);
        }
        run_vectorised(avx2_, [&] {
            for (std::size_t i = 0; i < count; ++i) {
                output[done + i] = {rounded_and_clipped(filtered[2 * i]),
                                    rounded_and_clipped(filtered[2 * i + 1])};
            }
        });
    }
    left_ = left;
    right_ = right;
}

void Mixer::mix(std::span<const StereoSample> fm, std::span<const s16> psg,
                std::span<StereoSample> output) {
    if (output.empty()) {
        return;
    }
    // A silent YM2612 does not rest at zero. Starting from its level spares the listener a thump.
    if (!charged_) {
        left_.offset = left_.fm_smoothed = fm[0].left * fm_gain;
        right_.offset = right_.fm_smoothed = fm[0].right * fm_gain;
        charged_ = true;
    }
    switch (low_pass_) {
        case LowPass::Model1: mix_through<LowPass::Model1>(fm, psg, output); break;
        case LowPass::Model2: mix_through<LowPass::Model2>(fm, psg, output); break;
        case LowPass::None: mix_through<LowPass::None>(fm, psg, output); break;
    }
}

}  // namespace scarab

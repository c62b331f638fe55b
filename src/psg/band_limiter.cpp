#include "psg/band_limiter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace scarab::psg {

namespace {

constexpr int fraction_bits = 15;

// A low-pass at 21 kHz under a Blackman window; `time` is in samples from its middle.
double impulse(double time) {
    constexpr double cutoff = 0.4;
    constexpr double width = BandLimiter::edge_length - 1;
    const double angle = 2 * std::numbers::pi * time;
    if (std::abs(time) >= width / 2) {
        return 0;
    }
    const double window = 0.42 + 0.5 * std::cos(angle / width) + 0.08 * std::cos(2 * angle / width);
    return window * (time == 0 ? 1 : std::sin(cutoff * angle) / (cutoff * angle));
}

}  // namespace

// Rounding the running sum gives every edge exactly the same height, so the level never drifts.
auto BandLimiter::make_edges() noexcept -> std::array<Edge, places> {
    constexpr u32 points = edge_length * places;
    std::array<double, points + 1> rise{};
    for (u32 point = 0; point < points; ++point) {
        const double time = (point + 0.5) / places - (edge_length - 1) / 2.0;
        rise[point + 1] = rise[point] + impulse(time);
    }

    std::array<Edge, places> table{};
    for (u32 place = 0; place < places; ++place) {
        long before = 0;
        for (u32 tap = 0; tap < edge_length; ++tap) {
            const double part = rise[(tap + 1) * places - place] / rise.back();
            const long height = std::lround(part * (1 << fraction_bits));
            table[place][group + tap] = static_cast<s16>(height - before);
            before = height;
        }
    }
    return table;
}

const std::array<BandLimiter::Edge, BandLimiter::places> BandLimiter::edges = make_edges();

void BandLimiter::finish(Ticks now, std::vector<s16>& samples) {
    const Ticks count = (now - start_) / ticks_per_fm_sample;
    if (count == 0) {
        return;
    }
    start_ += count * ticks_per_fm_sample;
    samples.resize(samples.size() + count);
    const auto finished = differences_.begin() + count;
    s32 level = level_;
    auto sample = samples.end() - count;
    for (auto difference = differences_.begin(); difference != finished; ++difference) {
        level += *difference;
        *sample++ = static_cast<s16>(level >> fraction_bits);
    }
    level_ = level;

    const auto unfinished_end = finished + edge_length + 1;
    std::fill(std::copy(finished, unfinished_end, differences_.begin()), unfinished_end, 0);
}

void BandLimiter::restart(Ticks now) {
    start_ = now - now % ticks_per_fm_sample;
    level_ = 0;
    differences_.fill(0);
}

}  // namespace scarab::psg

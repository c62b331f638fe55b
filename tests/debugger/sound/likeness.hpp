// How alike two recordings sound, whatever the phases of their waves.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "base/integers.hpp"

namespace scarab::test {

inline constexpr int likeness_rate = 11'025;

// For each 23 ms, the strength of each 22 Hz from 130 Hz to 4 kHz.
using Spectrogram = std::vector<std::vector<double>>;

inline void fourier_transform(std::vector<std::complex<double>>& values) {
    const std::size_t half = values.size() / 2;
    std::vector<std::complex<double>> next(values.size());
    for (std::size_t span = 1; span <= half; span *= 2, values.swap(next)) {
        for (std::size_t step = 0; step < span; ++step) {
            const auto turn = std::polar(1.0, -std::numbers::pi * step / span);
            for (std::size_t index = step; index < half; index += span) {
                const auto odd = turn * values[index + half];
                next[2 * index - step] = values[index] + odd;
                next[2 * index - step + span] = values[index] - odd;
            }
        }
    }
}

// Of 16-bit little-endian mono.
inline Spectrogram spectrogram_of(std::span<const u8> bytes) {
    constexpr std::size_t window = 512;
    Spectrogram all;
    for (; bytes.size() >= 2 * window; bytes = bytes.subspan(window)) {
        std::vector<std::complex<double>> values(window);
        for (std::size_t i = 0; i < window; ++i) {
            const auto sample = static_cast<s16>(bytes[2 * i] | bytes[2 * i + 1] << 8);
            values[i] = sample * (1 - std::cos(2 * std::numbers::pi * i / window));
        }
        fourier_transform(values);
        all.emplace_back();
        for (std::size_t bin = 6; bin < 186; ++bin) {
            all.back().push_back(std::abs(values[bin]));
        }
    }
    return all;
}

// The correlation of the two, at best 1. libgme skips up to two seconds of silence at the start.
inline double likeness(const Spectrogram& played, const Spectrogram& wanted) {
    double best = 0;
    for (std::size_t skipped = 0; skipped < 90 && 2 * skipped < wanted.size(); ++skipped) {
        double count = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
        for (std::size_t time = 0; time < played.size() && time + skipped < wanted.size(); ++time) {
            const double* other = wanted[time + skipped].data();
            for (const double one : played[time]) {
                count += 1, x += one, y += *other;
                xx += one * one, yy += *other * *other, xy += one * *other;
                ++other;
            }
        }
        const double spread = std::sqrt((count * xx - x * x) * (count * yy - y * y));
        best = spread > 0 ? std::max(best, (count * xy - x * y) / spread) : best;
    }
    return best;
}

}  // namespace scarab::test

#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "ym2612/timing.hpp"

namespace scarab::ym2612 {

// The latest 9-bit samples of one source, by the sample in which they reach the chip's pins.
class Track {
public:
    static constexpr Sample length = 2048;

    [[nodiscard]] s16& operator[](Sample sample) { return ring_[sample & (length - 1)]; }

    // As much of `from` up to `until` as lies in one piece.
    [[nodiscard]] std::span<s16> piece(Sample from, Sample until) {
        const Sample room = length - (from & (length - 1));
        return {&(*this)[from], static_cast<std::size_t>(std::min(until - from, room))};
    }

    // May also overwrite the next few samples, which saves a short stretch its loop.
    void fill(Sample from, Sample until, s16 value) {
        do {
            std::fill_n(&(*this)[from], fill_width, value);
            from += std::min(fill_width, length - (from & (length - 1)));
        } while (from < until);
    }

    void write(Sample from, std::span<const s16> values) {
        const std::span<s16> first = piece(from, from + std::ssize(values));
        std::ranges::copy(values.first(first.size()), first.begin());
        std::ranges::copy(values.subspan(first.size()), ring_.begin());
    }

private:
    static constexpr Sample fill_width = 8;

    std::array<s16, length + fill_width> ring_{};
};

}  // namespace scarab::ym2612

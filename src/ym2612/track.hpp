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

private:
    std::array<s16, length> ring_{};
};

}  // namespace scarab::ym2612

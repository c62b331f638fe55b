// A row holds one value for each sample of a block, and is worked on 16 samples at a time.
#pragma once

#include <array>

#include "base/integers.hpp"

namespace scarab::ym2612 {

// A PAL frame fits.
inline constexpr u32 longest_block = 1088;

inline constexpr u32 lane_count = 16;

// Vectors never cross a call by value: how that is done depends on the instruction set.
using Lanes [[gnu::vector_size(2 * lane_count)]] = u16;

// At any place in a row.
using RowLanes [[gnu::vector_size(2 * lane_count), gnu::aligned(2), gnu::may_alias]] = u16;
using SignedRowLanes [[gnu::vector_size(2 * lane_count), gnu::aligned(2), gnu::may_alias]] = s16;

// Rows are filled from left to right, so a vector may spill over the end of its stretch.
template <typename Value>
class Row {
public:
    // From two samples before the block.
    [[nodiscard]] Value& operator[](s64 sample) { return values_[margin + sample]; }
    [[nodiscard]] const Value& operator[](s64 sample) const { return values_[margin + sample]; }

    constexpr Row() = default;
    constexpr explicit Row(Value (*value_of)(u32 sample)) {
        for (u32 i = margin; i < values_.size(); ++i) {
            values_[i] = value_of(i - margin);
        }
    }

    void fill(u32 from, u32 until, u32 value) {
        const Lanes values = Lanes{} + static_cast<u16>(value);
        for (s64 i = from; i < until; i += lane_count) {
            *reinterpret_cast<RowLanes*>(&(*this)[i]) = values;
        }
    }

private:
    static constexpr u32 margin = lane_count;
    static constexpr u32 spill = 3 * lane_count;

    alignas(2 * lane_count) std::array<Value, margin + longest_block + spill> values_{};
};

[[nodiscard]] inline RowLanes* lanes_at(u16& first) {
    return reinterpret_cast<RowLanes*>(&first);
}

[[nodiscard]] inline const RowLanes* lanes_at(const u16& first) {
    return reinterpret_cast<const RowLanes*>(&first);
}

[[nodiscard]] inline SignedRowLanes* lanes_at(s16& first) {
    return reinterpret_cast<SignedRowLanes*>(&first);
}

[[nodiscard]] inline const SignedRowLanes* lanes_at(const s16& first) {
    return reinterpret_cast<const SignedRowLanes*>(&first);
}

}  // namespace scarab::ym2612

// Fixed-width integers and the bit access that registers need.
#pragma once

#include <cstddef>
#include <cstdint>

namespace scarab {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

template <unsigned index>
[[nodiscard]] constexpr bool bit(u32 value) {
    return ((value >> index) & 1U) != 0;
}

// Bits `high` down to `low`, both included, moved to the bottom.
template <unsigned high, unsigned low>
[[nodiscard]] constexpr u32 bits(u32 value) {
    static_assert(high >= low && high - low < 31);
    return (value >> low) & ((2U << (high - low)) - 1);
}

[[nodiscard]] constexpr u16 load_be16(const u8* bytes) {
    return static_cast<u16>(bytes[0] << 8 | bytes[1]);
}

[[nodiscard]] constexpr u32 load_be32(const u8* bytes) {
    return u32{load_be16(bytes)} << 16 | load_be16(bytes + 2);
}

// The half of a big-endian word that an address names.
[[nodiscard]] constexpr u8 byte_in_word(u32 address, u16 word) {
    return static_cast<u8>(address % 2 == 0 ? word >> 8 : word);
}

constexpr void store_be16(u8* bytes, u16 value) {
    bytes[0] = static_cast<u8>(value >> 8);
    bytes[1] = static_cast<u8>(value);
}

}  // namespace scarab

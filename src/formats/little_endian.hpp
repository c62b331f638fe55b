#pragma once

#include "base/files.hpp"

namespace scarab {

// `size` is in bytes.
inline void append_little_endian(Bytes& bytes, u32 value, int size) {
    for (int i = 0; i < size; ++i) {
        bytes.push_back(static_cast<u8>(value >> (8 * i)));
    }
}

[[nodiscard]] constexpr u32 load_little_endian(std::span<const u8> bytes) {
    u32 value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value |= u32{bytes[i]} << (8 * i);
    }
    return value;
}

inline void append_text(Bytes& bytes, std::string_view text) {
    for (const char letter : text) {
        bytes.push_back(static_cast<u8>(letter));
    }
}

}  // namespace scarab

#pragma once

#include <algorithm>
#include <string_view>

#include "base/files.hpp"

namespace scarab::test {

// A ROM with a blank header, which loops for ever at $200.
struct RomImage {
    Bytes bytes;

    explicit RomImage(std::size_t size = 0x400) : bytes(size) {
        std::fill_n(bytes.begin() + 0x100, 0x100, ' ');
        text(0x100, "SEGA").number(0, 0xFFFE00).number(4, 0x200).text(0x200, "\x60\xFE");
    }

    RomImage& text(std::size_t at, std::string_view content) {
        std::ranges::copy(content, bytes.begin() + static_cast<std::ptrdiff_t>(at));
        return *this;
    }

    RomImage& number(std::size_t at, u32 value) {
        store_be16(&bytes[at], static_cast<u16>(value >> 16));
        store_be16(&bytes[at + 2], static_cast<u16>(value));
        return *this;
    }

    RomImage& save_ram(u32 first, u32 last) {
        return text(0x1B0, "RA\xF8 ").number(0x1B4, first).number(0x1B8, last);
    }
};

}  // namespace scarab::test

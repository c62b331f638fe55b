#pragma once

#include <array>
#include <string_view>

#include "base/integers.hpp"

namespace scarab {

// The two CPUs' address spaces, and the memories that are in neither or not always.
enum class Space : u8 { M68k, Z80, Vram, Cram, Vsram, Sram };

inline constexpr std::array all_spaces{Space::M68k, Space::Z80,   Space::Vram,
                                       Space::Cram, Space::Vsram, Space::Sram};

// As written before the colon of an address.
[[nodiscard]] constexpr std::string_view space_name(Space space) {
    return std::array{"m68k", "z80", "vram", "cram", "vsram", "sram"}[static_cast<unsigned>(space)];
}

struct Location {
    Space space = Space::M68k;
    u32 address = 0;

    [[nodiscard]] constexpr Location operator+(u32 offset) const {
        return {space, address + offset};
    }
    bool operator==(const Location&) const = default;
};

}  // namespace scarab

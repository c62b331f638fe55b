#pragma once

#include <string>

#include "base/location.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

struct Label {
    std::string name;  // unique, and one word to an expression
    Location where;    // work RAM at $FF0000, whichever mirror the file named
    u32 value = 0;     // in an expression: the address, or all 32 bits of a constant
    SymbolKind kind = SymbolKind::Label;
    bool is_place = true;  // false for a constant that is only a number
    bool is_users = false;
    bool is_doubted = false;  // its file does not fit the ROM
};

// Sorts by space, then address.
[[nodiscard]] constexpr u64 place_order(Location where) {
    return u64{static_cast<u8>(where.space)} << 32 | where.address;
}

// Removes the mirrors that can be known without a machine: the 68000's top byte, and work RAM's.
[[nodiscard]] constexpr Location folded_place(Location where) {
    if (where.space == Space::M68k) {
        where.address &= 0xFFFFFF;
        where.address |= where.address >= 0xE00000 ? 0xFF0000 : 0;
    }
    return where;
}

}  // namespace scarab::debugger

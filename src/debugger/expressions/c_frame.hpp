// One routine of the 68000's call stack, as far as its C variables need it.
#pragma once

#include "formats/symbols/debug_info.hpp"

namespace scarab::debugger {

// As it is made, it is the innermost, whenever PC is at `pc`.
struct CFrame {
    // Where one of its registers is now.
    struct Slot {
        enum class Kind : u8 { InPlace, Saved, Known, Lost };

        Kind kind = Kind::InPlace;
        u32 number = 0;  // the address it was saved at, or its known value
    };

    u32 pc = 0;
    std::array<Slot, c_register_count> registers{};
    std::optional<u32> caller_stack{};  // if the call was seen; else the compiler's rules give it
};

}  // namespace scarab::debugger

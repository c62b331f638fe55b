// A hook tells a script of an execution or an access. It stops nothing and is no breakpoint.
#pragma once

#include <optional>

#include "machine/observer.hpp"

namespace scarab::debugger {

struct Hook {
    Direction direction = Direction::Fetch;  // Fetch is execution
    Space space = Space::M68k;
    std::optional<u32> address;  // none means all of the space
    u32 length = 1;              // of an access's range
};

struct HookHit {
    int hook = 0;
    // An instruction that is about to run, or a whole access of up to four bytes, without mirrors.
    // A CPU's is told when its instruction has ended.
    Event event;
    u32 instruction = 0;  // the address of the one behind it
};

}  // namespace scarab::debugger

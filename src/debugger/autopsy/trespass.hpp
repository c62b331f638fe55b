// Whether a bad value in RAM was put where it belongs, and read from where it belongs.
#pragma once

#include "debugger/autopsy/inquest.hpp"

namespace scarab::debugger {

struct Judgement {
    enum class Kind : u8 {
        Carried,     // the writer only stored what it was given
        Misread,     // the reader's address was wrong
        Doubtful,    // the trail is not worth following beyond the writer
        Trespassed,  // the writer had no business there
    };

    Kind kind = Kind::Carried;
    Finding finding{};  // for the last two
};

// `is_return_address` tells that a call that has yet to return had its address there.
[[nodiscard]] Judgement judge_write(Inquest& inquest, const Reading& reading, const Write& write,
                                    bool is_return_address);

// For a write by the user or a cheat.
[[nodiscard]] Finding blame_outsider(const Inquest& inquest, const Write& write);

// The last write, but for fills that changed nothing. By nobody if only start-up code cleared it.
[[nodiscard]] Write setter_of(Inquest& inquest, const Holder& holder, const Moment& moment);
// Start-up code copied it from ROM, as a C program's does with all initialised variables at once.
[[nodiscard]] bool gives_initial_value(Inquest& inquest, const Write& write);
// What it replaced could have been jumped to.
[[nodiscard]] bool held_code_pointer(const Inquest& inquest, const Write& write);
// It names the stack pointer, with no index.
[[nodiscard]] bool writes_through_stack_pointer(const Write& write);
[[nodiscard]] bool is_push(const Write& write);

}  // namespace scarab::debugger

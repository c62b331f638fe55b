// The kinds of crash and hang that an autopsy tells apart.
#pragma once

#include <array>
#include <string_view>

#include "base/integers.hpp"

namespace scarab::debugger {

enum class AutopsyKind : u8 {
    WildJump,
    WildReturn,
    StackOverflow,
    BadCodeInRam,
    RanIntoData,
    AddressError,
    IllegalInstruction,
    DivisionByZero,
    Chk,
    Trapv,
    PrivilegeViolation,
    Trace,
    Trap,
    UnexpectedInterrupt,
    DoubleFault,
    Z80Crash,
    EarlierFault,
    // The verdict of these is a hang.
    LockUp,
    InterruptsMasked,
    InterruptDisabled,
    WaitInHandler,
    HandlerSkips,
    LostSignal,
    NeverWritten,
    InterruptStorm,
    Z80Astray,
    Z80Halted,
    Z80Held,
    Z80Silent,
    Deadlock,
    BusNotGranted,
    StatusNeverComes,
    MissedCount,
    EndlessLoop,
    CircularList,
    MissingTerminator,
};

// As reports and JSON spell them, in the same order.
inline constexpr auto autopsy_kind_names = std::to_array<std::string_view>({
    "wild-jump",
    "wild-return",
    "stack-overflow",
    "bad-code-in-ram",
    "ran-into-data",
    "address-error",
    "illegal-instruction",
    "division-by-zero",
    "chk",
    "trapv",
    "privilege-violation",
    "trace",
    "trap",
    "unexpected-interrupt",
    "double-fault",
    "z80-crash",
    "earlier-fault",
    "lock-up",
    "interrupts-masked",
    "interrupt-disabled",
    "wait-in-handler",
    "handler-skips",
    "lost-signal",
    "never-written",
    "interrupt-storm",
    "z80-astray",
    "z80-halted",
    "z80-held",
    "z80-silent",
    "deadlock",
    "bus-not-granted",
    "status-never-comes",
    "missed-count",
    "endless-loop",
    "circular-list",
    "missing-terminator",
});
static_assert(autopsy_kind_names.size() ==
              static_cast<unsigned>(AutopsyKind::MissingTerminator) + 1);

[[nodiscard]] constexpr std::string_view autopsy_kind_name(AutopsyKind kind) {
    return autopsy_kind_names[static_cast<unsigned>(kind)];
}

}  // namespace scarab::debugger

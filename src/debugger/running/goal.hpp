// How far a run should go, and why it ended.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "machine/observer.hpp"

namespace scarab::debugger {

struct Goal {
    enum class Kind : u8 {
        Continue,  // for ever
        Frames,    // to the end of the `count`th frame
        Step,      // `count` instructions, into calls and interrupts
        Next,      // one instruction, with all that it calls and any interrupt
        Finish,    // until the present routine has returned
        Until,     // to `address`
        Cycle,     // `count` bus cycles
        Line,      // to the start of the `count`th line
        // The same backwards.
        Back,
        ReverseNext,
        ReverseFinish,    // to the call of the present routine
        ReverseContinue,  // to the last breakpoint or watchpoint hit
    };

    Kind kind = Kind::Continue;
    s64 count = 1;
    Location address{};
    u32 length = 0;  // Next goes on while PC is within so many bytes from `address`
    // For Next and ReverseNext.
    bool into_calls = false;  // but still not into interrupts
    bool by_source = false;   // to the start of another line, if this code has lines
    // For ReverseContinue: a watchpoint stops it before the instruction, and not after.
    bool undoes_access = false;

    [[nodiscard]] bool is_backwards() const { return kind >= Kind::Back; }
};

// A breakpoint that made the game stop.
struct Hit {
    int breakpoint = 0;
    Event event;  // for a watchpoint, as much of the instruction's access as is in its range
    u32 instruction = 0;  // of the CPU behind the event; for a DMA, the one that started it
};

struct Stop {
    enum class Reason : u8 {
        Start,  // power-on, a reset, a reload or a jump to another frame
        Pause,
        Step,  // any goal but Frames was reached
        Frame,
        Breakpoint,
        Watchpoint,
        Catch,
        Halt,     // the program asked through KDebug
        Locked,   // a lock-up or a double fault
        Waiting,  // the CPU that was to step ran nothing for a second
    };

    Reason reason = Reason::Start;
    Processor cpu = Processor::M68k;
    u32 pc = 0;
    s64 frame = 0;
    std::vector<Hit> hits;
    // Sentences that say what happened, beyond the reason and the place. Often none for a step.
    std::vector<std::string> details;
};

// In lower case: "start", "pause", "step" and so on.
[[nodiscard]] std::string_view reason_name(Stop::Reason reason);

}  // namespace scarab::debugger

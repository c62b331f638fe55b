// Notices a crash from calls, returns and exceptions alone, so it can always be on.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/clock.hpp"
#include "debugger/running/call_stack.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

// That a game has died, as far as can be told without a replay.
struct Alarm {
    s64 frame = 0;
    std::string summary;   // such as "The game has crashed: an address error."
    bool is_hang = false;  // which a lock-up is not: it stops the 68000 as a crash does

    bool operator==(const Alarm&) const = default;
};

// Something that the 68000 did, which is or may be a crash.
struct Sign {
    enum class Kind : u8 {
        Fault,  // an exception, or an interrupt that has no handler of its own
        NoCode,
        RunawayStack,
        DoubleFault,
        LockUp,
        // Games do these on purpose too.
        StrayReturn,
        Restart,
    };

    Kind kind = Kind::Fault;
    s64 frame = 0;
    Ticks clock = 0;  // the 68000's
    FlowEvent flow{};
};

// Such as "an address error".
[[nodiscard]] std::string fault_phrase(unsigned vector);
// A sentence, for any sign but those that games give on purpose.
[[nodiscard]] std::string summary_of(const Sign& sign);

// A small value, since each keyframe has a copy.
class Watchdog {
public:
    // Before `calls` has followed it.
    void follow(Processor cpu, const FlowEvent& event, const Machine& machine,
                const CallStack& calls);
    void run_ended(const Machine& machine);

    // It is withdrawn if the game turns out to go on.
    [[nodiscard]] std::optional<Alarm> alarm() const;
    // What the alarm is about.
    [[nodiscard]] std::optional<Sign> death() const;
    // An exception whose handler may yet take the game on.
    [[nodiscard]] std::optional<Sign> unsettled_fault() const;
    // What only a replay can judge, and crashes that the game came back from. Oldest first.
    [[nodiscard]] std::vector<Sign> doubts() const;

private:
    struct OpenFault {
        Sign sign;
        u64 serial = 0;  // of its entry in the call stack
        u16 opcode = 0;
        // An instruction that programs use to call a handler, and a handler that is its own.
        bool looks_intended = false;
        bool frame_was_dropped = false;
        bool is_overdue = false;
    };

    // The first thing that the program does, by which a restart is known.
    struct Opening {
        enum class State : u8 { Unseen, Awaited, Known, Unknown };

        State state = State::Unseen;
        u32 address = 0;
        s64 frame = 0;  // when it last ran
    };

    void follow_reset();
    void follow_opening(const FlowEvent& event, const Machine& machine);
    void follow_exception(const FlowEvent& event, const Machine& machine, const CallStack& calls);
    void follow_return(const FlowEvent& event, const Machine& machine, const CallStack& calls);
    void follow_depth(const FlowEvent& event, const Machine& machine);
    void leave_handler(const FlowEvent& event, const Machine& machine);
    void watch_handler(const Machine& machine, s64 frame);
    [[nodiscard]] bool handler_has_returned_before() const;
    [[nodiscard]] bool is_accident() const;
    void die(const Sign& sign);
    void doubt(const Sign& sign);

    std::optional<Sign> death_;
    std::optional<OpenFault> fault_;
    std::optional<Sign> survived_;
    std::array<std::optional<Sign>, 6> doubts_;  // the latest at each of a few places
    u64 returning_vectors_ = 0;                  // a bit for each whose handler has come back
    Opening opening_;
    u32 last_slot_ = 0;
    u32 descent_ = 0;  // how far the stack has grown, in small steps
};

}  // namespace scarab::debugger

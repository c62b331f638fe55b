// What is learnt from the flow of a game since its timeline began. Each keyframe carries a copy.
#pragma once

#include <any>

#include "debugger/autopsy/watchdog.hpp"
#include "debugger/running/call_stack.hpp"

namespace scarab::debugger {

struct Notes {
    PerProcessor<CallStack> calls;
    Watchdog watchdog;

    // Blank for a keyframe that nobody followed.
    [[nodiscard]] static Notes in(const std::any& carried) {
        const auto* notes = std::any_cast<Notes>(&carried);
        return notes != nullptr ? *notes : Notes{};
    }

    void follow(Processor cpu, const FlowEvent& event, const Machine& machine) {
        watchdog.follow(cpu, event, machine, calls[cpu]);
        calls[cpu].follow(event);
    }

    void run_ended(const Machine& machine) { watchdog.run_ended(machine); }
};

}  // namespace scarab::debugger

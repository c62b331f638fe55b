// Tells when a run has reached its goal.
#pragma once

#include "base/result.hpp"
#include "debugger/inspector.hpp"
#include "debugger/running/call_stack.hpp"
#include "debugger/running/goal.hpp"

namespace scarab::debugger {

[[nodiscard]] StackPosition stack_position(const Machine& machine, Processor cpu);
// Of the instruction at PC, moved by `offset` bytes.
[[nodiscard]] std::optional<SourcePosition> line_at_pc(const Inspector& inspector, Processor cpu,
                                                       int offset = 0);

class Pursuit {
public:
    static constexpr s64 frames_of_patience = 60;

    // Of `Goal::Kind::Continue`.
    Pursuit() = default;
    // `announced` if the machine is held where that CPU's next instruction has been reported.
    static Result<Pursuit> begin(const Goal& goal, Processor cpu, bool announced,
                                 const Inspector& inspector, const CallStack& calls);

    [[nodiscard]] const Goal& goal() const { return goal_; }
    // What is left of it in that frame, as a goal to start from there.
    [[nodiscard]] Goal remainder(s64 frame) const;
    [[nodiscard]] Processor cpu() const { return cpu_; }
    [[nodiscard]] bool needs_every_instruction(Processor cpu) const;

    [[nodiscard]] bool ends_at(const Event& event, const Inspector& inspector,
                               const CallStack& calls);
    [[nodiscard]] bool ends_between_runs(s64 frame) const;
    // The CPU that is to step has done nothing for long.
    [[nodiscard]] bool waits_in_vain(s64 frame) const;

private:
    bool ends_at_instruction(const Event& event, const Inspector& inspector,
                             const CallStack& calls);
    void end_instruction(const Inspector& inspector, const CallStack& calls);
    bool enter_call(const Inspector& inspector);
    bool ends_stride(const Inspector& inspector);

    Goal goal_;
    Processor cpu_ = Processor::M68k;
    s64 remaining_ = 0;
    s64 first_frame_ = 0;
    s64 last_active_frame_ = 0;
    bool moved_ = false;  // an instruction has run since the last step was counted

    // For Next and Finish.
    CallStack::Depth depth_;
    std::optional<u32> repeating_;        // the address of a Z80 block instruction to step over
    std::optional<SourcePosition> line_;  // that is being stepped over
    bool in_own_instruction_ = false;
};

}  // namespace scarab::debugger

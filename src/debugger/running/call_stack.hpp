// The calls and interrupts that really happened. It never reads the stack, so it survives a
// trashed one.
#pragma once

#include <vector>

#include "base/flow.hpp"

namespace scarab::debugger {

struct Call {
    FlowEvent entry;  // how the routine at `entry.to` was entered
    u64 serial = 0;   // rises with each call
    // It has returned, but to `returned_to`: its return address had been overwritten.
    bool went_astray = false;
    u32 returned_to = 0;
};

struct StackPointers {
    u32 supervisor = 0;  // the Z80's only one
    u32 user = 0;
};

class CallStack {
public:
    void follow(const FlowEvent& event);

    // Innermost first, less those whose return address the program has dropped from the stack.
    [[nodiscard]] std::vector<Call> calls(StackPointers pointers) const;
    // The innermost call that can still return, or null.
    [[nodiscard]] const Call* innermost(StackPointers pointers) const;

    // Each task that the program switches between has its own.
    [[nodiscard]] u64 task() const { return running_.id; }
    [[nodiscard]] u64 last_serial() const { return last_serial_; }

private:
    struct Task {
        u64 id = 0;
        u32 stack_pointer = 0;  // when it was switched away from
        std::vector<Call> calls;
    };

    void enter(const FlowEvent& event);
    void leave(const FlowEvent& event);
    void load_stack_pointer(const FlowEvent& event);
    bool resume_task_returning(const FlowEvent& event);
    void switch_to(Task task, u32 old_stack_pointer);

    Task running_;
    std::vector<Task> suspended_;  // oldest first
    u64 last_serial_ = 0;
    u64 last_task_ = 0;
};

}  // namespace scarab::debugger

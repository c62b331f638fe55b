#include "debugger/running/call_stack.hpp"

#include <algorithm>
#include <utility>

namespace scarab::debugger {

namespace {

// Runaway recursion keeps its first calls and its latest.
constexpr std::size_t most_calls = 1024;
constexpr std::size_t most_suspended_tasks = 64;
// A routine may step its return address over arguments that follow the call.
constexpr u32 longest_inline_arguments = 256;

bool lands_after(const Call& call, u32 address) {
    return address - call.entry.return_address <= longest_inline_arguments;
}

// An exception's handler may well send the CPU into the other mode, or past the faulty instruction.
bool returns_properly(const Call& call, const FlowEvent& event) {
    return lands_after(call, event.to) || call.entry.user_code != event.user_code;
}

// Of a stack that wraps at the top of the address space, zero is the highest pointer.
bool is_below(u32 slot, u32 pointer) {
    return slot <= pointer - 1;
}

}  // namespace

void TaskStacks::enter(const Call& call) {
    std::vector<Call>& calls = running_.calls;
    // What lay where this return address goes was dropped. A call that went astray stays, as the
    // way to where the program now is.
    while (!calls.empty() && calls.back().entry.slot <= call.entry.slot && !calls.back().astray) {
        calls.pop_back();
    }
    if (calls.size() == most_calls) {
        calls.erase(calls.begin() + most_calls / 2, calls.begin() + most_calls * 3 / 4);
    }
    calls.push_back(call);
}

void TaskStacks::leave(const FlowEvent& event) {
    std::vector<Call>& calls = running_.calls;
    const auto at_slot = [&](const Call& call) {
        return call.entry.slot == event.slot && !call.astray;
    };
    auto found = std::find_if(calls.rbegin(), calls.rend(), at_slot);
    if (found == calls.rend() && resume_task_returning(event)) {
        found = std::find_if(calls.rbegin(), calls.rend(), at_slot);
    }
    if (found == calls.rend()) {  // a jump to an address that was pushed
        std::erase_if(
            calls, [&](const Call& call) { return call.entry.slot < event.slot && !call.astray; });
        return;
    }

    // Wild code that returns once more does not hide how it began.
    const bool proper = returns_properly(*found, event);
    const auto inner = found.base();
    if (!proper) {
        found->astray = event;
        calls.erase(
            std::remove_if(inner, calls.end(), [](const Call& call) { return !call.astray; }),
            calls.end());
        return;
    }
    const bool was_routine = found->entry.kind == FlowEvent::Kind::Call;
    calls.erase(inner - 1, calls.end());
    // Code that calls and returns in good order was sent there on purpose.
    while (was_routine && !calls.empty() && calls.back().astray) {
        calls.pop_back();
    }
}

void TaskStacks::load_pointer(const FlowEvent& event) {
    const u32 old_pointer = event.slot;
    const auto known = std::ranges::find(suspended_, event.to, &Task::pointer);
    const std::vector<Call>& calls = running_.calls;
    const bool unwinds = !calls.empty() && event.to >= old_pointer &&
                         event.to <= calls.front().entry.slot + sizeof(u32);
    if (event.to != old_pointer && (known != suspended_.end() || !unwinds)) {
        switch_to(known, old_pointer);
    }
}

// For a switch that was made in a way that reports no load.
bool TaskStacks::resume_task_returning(const FlowEvent& event) {
    const auto owner = std::ranges::find_if(suspended_, [&](const Task& task) {
        return std::ranges::any_of(task.calls, [&](const Call& call) {
            return call.entry.slot == event.slot && call.entry.return_address == event.to;
        });
    });
    if (owner == suspended_.end()) {
        return false;
    }
    switch_to(owner, running_.pointer);
    return true;
}

// The end of the list stands for a new task.
void TaskStacks::switch_to(std::vector<Task>::iterator suspended, u32 old_pointer) {
    Task next;
    if (suspended != suspended_.end()) {
        next = std::move(*suspended);
        suspended_.erase(suspended);
    } else {
        next.id = ++last_task_;
    }
    running_.pointer = old_pointer;
    std::erase_if(suspended_, [&](const Task& task) { return task.pointer == old_pointer; });
    if (suspended_.size() == most_suspended_tasks) {
        // Those without calls are most often tables that were read through the stack pointer.
        const auto idle =
            std::ranges::find_if(suspended_, [](const Task& task) { return task.calls.empty(); });
        suspended_.erase(idle != suspended_.end() ? idle : suspended_.begin());
    }
    suspended_.push_back(std::exchange(running_, std::move(next)));
}

void CallStack::follow(const FlowEvent& event) {
    TaskStacks& affected = event.user_stack ? user_ : supervisor_;
    switch (event.kind) {
        case FlowEvent::Kind::Return: affected.leave(event); break;
        case FlowEvent::Kind::StackLoad: affected.load_pointer(event); break;
        case FlowEvent::Kind::Reset: supervisor_ = user_ = {}; break;
        default: affected.enter({event, ++last_serial_}); break;
    }
}

std::vector<Call> CallStack::calls(const StackPosition& position) const {
    std::vector<Call> found;
    // Gives whether user code was under way before them.
    const auto collect = [&](const TaskStacks& from, u32 pointer) {
        for (std::size_t depth = from.calls().size(); depth > 0; --depth) {
            const Call& call = from.calls()[depth - 1];
            if (call.astray || !is_below(call.entry.slot, pointer)) {
                found.push_back(call);
                if (call.entry.user_code && !call.entry.user_stack) {
                    return true;
                }
            }
        }
        return false;
    };
    if (position.in_user_mode || collect(supervisor_, position.supervisor_pointer)) {
        collect(user_, position.user_pointer);
    }
    return found;
}

CallStack::Depth CallStack::depth(const StackPosition& position) const {
    return {last_serial_, stacks(position.in_user_mode).task(), position.in_user_mode};
}

std::optional<CallStack::Depth> CallStack::depth_of_caller(const StackPosition& position) const {
    for (const Call& call : calls(position)) {
        if (!call.astray) {
            return Depth{call.serial - 1, stacks(call.entry.user_code).task(),
                         call.entry.user_code};
        }
    }
    return std::nullopt;
}

bool CallStack::is_back_at(const Depth& depth, const StackPosition& position) const {
    const TaskStacks& own = stacks(depth.in_user_mode);
    if (position.in_user_mode != depth.in_user_mode || own.task() != depth.task) {
        return false;
    }
    const u32 pointer = depth.in_user_mode ? position.user_pointer : position.supervisor_pointer;
    for (auto call = own.calls().rbegin();
         call != own.calls().rend() && call->serial > depth.serial; ++call) {
        // A routine may pop its return address early, and jump there when it is done.
        const bool in_routine =
            call->entry.to > call->entry.return_address && position.pc >= call->entry.to;
        const bool jumped_back =
            is_below(call->entry.slot, pointer) && lands_after(*call, position.pc) && !in_routine;
        if (!call->astray && !jumped_back) {
            return false;
        }
    }
    return true;
}

}  // namespace scarab::debugger

#include "debugger/timing/routine_stack.hpp"

#include <algorithm>
#include <utility>

#include "debugger/running/pursuit.hpp"

namespace scarab::debugger::timing {

namespace {

constexpr u32 no_holder = RoutineFinder::nowhere;
constexpr std::size_t most_levels = 1024;
constexpr std::size_t most_dropped_calls = 16;
// Of one without a label that has taken its return address off the stack.
constexpr u32 longest_frameless_routine = 0x400;

bool is_same_call(const FlowEvent& one, const FlowEvent& other) {
    return one.slot == other.slot && one.to == other.to && one.from == other.from;
}

}  // namespace

void RoutineStack::start(const Sight& sight) {
    levels_.assign(1, {.node = tree_.child(CallTree::root, {})});
    dropped_.clear();
    ask_call_stack(sight);
    move_to(finder_.place(sight.inspector.pc(cpu_), sight.inspector), false);
}

void RoutineStack::follow(const FlowEvent& event, const Sight& sight) {
    using enum FlowEvent::Kind;
    const Level& top = levels_.back();
    const bool is_plain = !pointer_was_loaded_ && !event.user_code && !top.call.user_code;
    if (event.kind == Reset) {
        start(sight);
    } else if (event.kind == StackLoad) {
        // It may only be reading a table through the pointer. The next call or return tells.
        pointer_was_loaded_ = true;
    } else if (event.kind == Return) {
        const std::size_t before = levels_.size();
        if (is_plain && before > 1 && top.call.slot == event.slot) {
            levels_.pop_back();
        } else {
            ask_call_stack(sight);
            returned_to_nobody_ = is_plain && levels_.size() == before;
        }
    } else {
        std::erase_if(dropped_, [&](const FlowEvent& call) { return call.slot == event.slot; });
        const bool is_on_top = levels_.size() == 1 || event.slot < top.call.slot;
        if (is_plain && (is_on_top || event.kind == Interrupt) && levels_.size() < most_levels) {
            push(event, sight);
        } else {
            ask_call_stack(sight);
        }
        entered.push_back(node());
        if (event.kind == Interrupt) {
            entered.push_back(tree_[node()].parent);
        }
    }
}

void RoutineStack::push(const FlowEvent& call, const Sight& sight) {
    const bool interrupts = call.kind == FlowEvent::Kind::Interrupt;
    const u32 parent =
        interrupts ? tree_.child(CallTree::root, {Routine::Kind::Interrupt, call.vector}) : node();
    const u32 called =
        tree_.child(parent, Routine::at(folded_place({space_of(cpu_), call.to}).address));
    const u32 holder = finder_.place(call.to, sight.inspector).holder;
    levels_.push_back(
        {call, levels_.back().interrupts + (interrupts ? 1 : 0), called, holder, called, holder});
}

// The levels that both have in common keep what is known of their jumps.
void RoutineStack::ask_call_stack(const Sight& sight) {
    std::vector<Call> calls = sight.calls[cpu_].calls(stack_position(sight.machine(), cpu_));
    std::erase_if(calls, [&](const Call& call) {
        return call.astray || std::ranges::any_of(dropped_, [&](const FlowEvent& dropped) {
                   return is_same_call(dropped, call.entry);
               });
    });
    std::size_t kept = 1;
    for (; kept < levels_.size() && !calls.empty() &&
           is_same_call(levels_[kept].call, calls.back().entry);
         ++kept) {
        calls.pop_back();
    }
    levels_.resize(kept);
    for (; !calls.empty(); calls.pop_back()) {
        move_to(finder_.place(calls.back().entry.from, sight.inspector), false);
        push(calls.back().entry, sight);
    }
    pointer_was_loaded_ = false;
}

void RoutineStack::arrive(u32 pc, u32 stack_pointer, bool by_leap, const Sight& sight) {
    const RoutineFinder::Place place = finder_.place(pc, sight.inspector);
    by_leap |= std::exchange(returned_to_nobody_, false);
    while (levels_.size() > 1 && has_left_for_good(place, stack_pointer, sight)) {
        if (!pointer_was_loaded_) {
            if (dropped_.size() == most_dropped_calls) {
                dropped_.erase(dropped_.begin());
            }
            dropped_.push_back(levels_.back().call);
        }
        levels_.pop_back();
        by_leap = false;
    }
    if (move_to(place, by_leap)) {
        entered.push_back(node());
    }
}

// A routine may pop its return address early. It lasts until the CPU is no longer in its code.
bool RoutineStack::has_left_for_good(const RoutineFinder::Place& place, u32 pointer,
                                     const Sight& sight) const {
    const Level& top = levels_.back();
    // Of a stack that wraps at the top of the address space, zero is the highest pointer.
    if (top.call.slot > pointer - 1) {
        return false;
    }
    if (stack_position(sight.machine(), cpu_).in_user_mode != top.call.user_stack) {
        return false;
    }
    if (top.holder != no_holder) {
        return place.holder != top.holder;
    }
    const u32 start = tree_[top.node].routine.address;
    const u32 address = folded_place({space_of(cpu_), place.address}).address;
    const u32 back = folded_place({space_of(cpu_), top.call.return_address}).address;
    return address - start > longest_frameless_routine || (start <= back && address >= back);
}

bool RoutineStack::move_to(const RoutineFinder::Place& place, bool by_leap) {
    Level& top = levels_.back();
    const bool is_called = levels_.size() > 1;
    const bool stays = place.holder != no_holder || top.holder != no_holder
                           ? place.holder == top.holder
                           : !is_called || !(place.is_entry || by_leap);
    if (stays) {
        return false;
    }
    const u32 address = folded_place({space_of(cpu_), place.address}).address;
    const u32 before = top.node;
    top.holder = place.holder;
    if (is_called && (place.holder != no_holder ? place.holder == top.called_holder
                                                : place.address == top.call.to)) {
        top.node = top.called_node;
        return false;
    }
    const Routine routine = place.holder != no_holder ? Routine::at(place.holder)
                            : is_called               ? Routine::at(address)
                                                      : Routine{};
    top.node = tree_.child(top.called_node, routine);
    return top.node != before && routine == Routine::at(address);
}

}  // namespace scarab::debugger::timing

// Which routine a CPU is in, and by which path, from one instruction to the next.
#pragma once

#include "debugger/past/past.hpp"
#include "debugger/timing/routines.hpp"

namespace scarab::debugger::timing {

// It follows plain calls and returns by itself, and asks the session's call stack after anything
// else. A routine that is reached by a jump stands under the one that was called, in place of any
// other that was reached so.
class RoutineStack {
public:
    RoutineStack(Processor cpu, CallTree& tree, RoutineFinder& finder)
        : cpu_{cpu}, tree_{tree}, finder_{finder} {}

    void start(const Sight& sight);
    // Once the instruction, or the entry to the interrupt, has ended.
    void follow(const FlowEvent& event, const Sight& sight);
    // Before each instruction. `by_leap` tells of a jump that is unlikely to stay in its routine.
    void arrive(u32 pc, u32 stack_pointer, bool by_leap, const Sight& sight);

    [[nodiscard]] u32 node() const { return levels_.back().node; }
    // How many are under way, one inside the other.
    [[nodiscard]] u32 interrupts() const { return levels_.back().interrupts; }

    // The nodes that have been entered, for the caller to count and clear.
    std::vector<u32> entered;

private:
    struct Level {
        FlowEvent call{};  // none for the outermost
        u32 interrupts = 0;
        u32 called_node = CallTree::root;
        u32 called_holder = RoutineFinder::nowhere;
        u32 node = CallTree::root;  // the called one, or where it has jumped to
        u32 holder = RoutineFinder::nowhere;
    };

    void push(const FlowEvent& call, const Sight& sight);
    void ask_call_stack(const Sight& sight);
    // Returns whether that is the start of another routine.
    bool move_to(const RoutineFinder::Place& place, bool by_leap);
    [[nodiscard]] bool has_left_for_good(const RoutineFinder::Place& place, u32 pointer,
                                         const Sight& sight) const;

    Processor cpu_;
    CallTree& tree_;
    RoutineFinder& finder_;
    std::vector<Level> levels_;
    std::vector<FlowEvent> dropped_;  // which the call stack may still hold
    bool pointer_was_loaded_ = false;
    bool returned_to_nobody_ = false;
};

}  // namespace scarab::debugger::timing

#include "debugger/running/pursuit.hpp"

#include <fmt/core.h>

#include "debugger/places.hpp"
#include "debugger/variables/variables.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

// LDIR and its kin run again for each byte.
bool repeats_itself(const Machine& machine, u32 address) {
    return peek(machine, {Space::Z80, address}) == 0xED &&
           (peek(machine, {Space::Z80, address + 1}).value_or(0) & 0xF4) == 0xB0;
}

}  // namespace

std::string_view reason_name(Stop::Reason reason) {
    constexpr std::array names{"start",      "pause", "step", "frame",  "breakpoint",
                               "watchpoint", "catch", "halt", "locked", "waiting"};
    return names[static_cast<unsigned>(reason)];
}

StackPosition stack_position(const Machine& machine, Processor cpu) {
    const MachineState& state = machine.state();
    if (cpu == Processor::Z80) {
        return {.pc = machine.pc(cpu), .supervisor_pointer = state.z80.sp};
    }
    return {machine.pc(cpu), bits<23, 0>(state.m68k.ssp()), bits<23, 0>(state.m68k.usp()),
            !state.m68k.supervisor};
}

std::optional<SourcePosition> line_at_pc(const Inspector& inspector, Processor cpu, int offset) {
    return inspector.symbols().sources().position_of(
        inspector.without_mirrors({space_of(cpu), inspector.pc(cpu) + offset}));
}

Result<Pursuit> Pursuit::begin(const Goal& goal, Processor cpu, bool announced,
                               const Inspector& inspector, const CallStack& calls) {
    const Machine& machine = inspector.machine();
    if (goal.count < 1) {
        return Error{"the count must be 1 or more"};
    }
    Pursuit pursuit;
    pursuit.goal_ = goal;
    pursuit.cpu_ = cpu;
    pursuit.remaining_ = goal.count;
    pursuit.first_frame_ = pursuit.last_active_frame_ = machine.state().schedule.frame;

    const StackPosition position = stack_position(machine, cpu);
    if (goal.kind == Goal::Kind::Next) {
        pursuit.depth_ = calls.depth(position);
        if (cpu == Processor::Z80 && repeats_itself(machine, position.pc)) {
            pursuit.repeating_ = position.pc;
        }
        pursuit.line_ = goal.by_source ? line_at_pc(inspector, cpu) : std::nullopt;
        pursuit.moved_ = pursuit.in_own_instruction_ = announced || machine.inside_instruction(cpu);
    } else if (goal.kind == Goal::Kind::Finish) {
        const auto depth = calls.depth_of_caller(position);
        if (!depth) {
            return Error{
                fmt::format("the {} is in no routine that was called", processor_name(cpu))};
        }
        pursuit.depth_ = *depth;
        pursuit.moved_ = true;
    } else if (goal.kind == Goal::Kind::Until) {
        const auto executor = executor_of(goal.address);
        if (!executor) {
            return executor.error();
        }
        pursuit.cpu_ = *executor;
        pursuit.goal_.address = code_location(machine, goal.address);
    }
    return pursuit;
}

bool Pursuit::needs_every_instruction(Processor cpu) const {
    using enum Goal::Kind;
    return cpu == cpu_ && (goal_.kind == Step || goal_.kind == Next || goal_.kind == Finish);
}

bool Pursuit::ends_at(const Event& event, const Inspector& inspector, const CallStack& calls) {
    const Machine& machine = inspector.machine();
    const bool is_own = event.actor == actor_of(cpu_);
    switch (event.kind) {
        case Event::Kind::Instruction:
            return is_own && ends_at_instruction(event, inspector, calls);
        case Event::Kind::Done:
            if (is_own) {
                end_instruction(inspector, calls);
            }
            return false;
        case Event::Kind::BusCycle:
        case Event::Kind::Borrowed:
            if (goal_.kind != Goal::Kind::Cycle || event.where.space != space_of(cpu_)) {
                return false;
            }
            last_active_frame_ = machine.state().schedule.frame;
            return --remaining_ == 0;
        case Event::Kind::Line: return goal_.kind == Goal::Kind::Line && --remaining_ == 0;
        // Otherwise the run is about to end, at an instruction boundary.
        case Event::Kind::Frame:
            return machine.held_by_dma() && ends_between_runs(machine.state().schedule.frame);
        default: return false;
    }
}

bool Pursuit::ends_at_instruction(const Event& event, const Inspector& inspector,
                                  const CallStack& calls) {
    const Machine& machine = inspector.machine();
    last_active_frame_ = machine.state().schedule.frame;
    switch (goal_.kind) {
        case Goal::Kind::Step: return std::exchange(moved_, false) && --remaining_ == 0;
        case Goal::Kind::Until: return code_location(machine, event.where) == goal_.address;
        case Goal::Kind::Next:
        case Goal::Kind::Finish: {
            const StackPosition position = stack_position(machine, cpu_);
            if (!calls.is_back_at(depth_, position) || (moved_ && repeating_ == position.pc)) {
                return false;
            }
            depth_ = calls.depth(position);
            in_own_instruction_ = true;
            return std::exchange(moved_, true) && ends_stride(inspector);
        }
        default: return false;
    }
}

void Pursuit::end_instruction(const Inspector& inspector, const CallStack& calls) {
    if (goal_.kind == Goal::Kind::Step) {
        moved_ = true;
    } else if (std::exchange(in_own_instruction_, false)) {
        // Unless it called something, the step ends in whichever task and mode it led to.
        if (const auto now = calls.depth(stack_position(inspector.machine(), cpu_));
            now.serial == depth_.serial || enter_call(inspector)) {
            depth_ = now;
        }
    }
}

// A step by source passes over a routine without lines, and over the prologue of one that has them.
bool Pursuit::enter_call(const Inspector& inspector) {
    if (!goal_.into_calls || (line_ && !line_at_pc(inspector, cpu_))) {
        return false;
    }
    if (std::exchange(line_, std::nullopt)) {
        const Location entry = inspector.without_mirrors({space_of(cpu_), inspector.pc(cpu_)});
        goal_.address.address = inspector.pc(cpu_);
        goal_.length = after_prologue(inspector.symbols(), entry).address - entry.address;
    }
    return true;
}

bool Pursuit::ends_stride(const Inspector& inspector) {
    if (inspector.pc(cpu_) - goal_.address.address < goal_.length) {
        return false;
    }
    if (!line_) {
        return true;
    }
    const auto line = line_at_pc(inspector, cpu_);
    if (!line || line == line_) {
        return false;
    }
    // A return leads into the middle of a line, which is then finished too.
    line_ = line;
    return line != line_at_pc(inspector, cpu_, -1);
}

bool Pursuit::ends_between_runs(s64 frame) const {
    return goal_.kind == Goal::Kind::Frames && frame - first_frame_ >= goal_.count;
}

Goal Pursuit::remainder(s64 frame) const {
    Goal left = goal_;
    left.count = std::max<s64>(
        goal_.kind == Goal::Kind::Frames ? first_frame_ + goal_.count - frame : remaining_, 1);
    return left;
}

bool Pursuit::waits_in_vain(s64 frame) const {
    return (needs_every_instruction(cpu_) || goal_.kind == Goal::Kind::Cycle) &&
           frame - last_active_frame_ >= frames_of_patience;
}

}  // namespace scarab::debugger

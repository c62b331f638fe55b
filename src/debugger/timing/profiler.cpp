#include "debugger/timing/profiler.hpp"

#include <algorithm>

#include "debugger/timing/routine_stack.hpp"
#include "m68k/refresh.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::timing {

namespace {

// From the manuals. What the 68000 takes beyond that is its wait for the E clock.
constexpr s64 m68k_interrupt_cycles = 44;
constexpr s64 z80_interrupt_cycles = 13;
constexpr s64 z80_vectored_interrupt_cycles = 19;
// With its waits for the 68000's bus. Only a DMA makes one longer.
constexpr s64 longest_z80_instruction = 48;
// A longer delay on the bus gets a slice of its own.
constexpr s64 longest_hidden_delay = 100;

Ticks clock_of(const MachineState& state, Processor cpu) {
    return cpu == Processor::M68k ? state.m68k.clock : state.z80.clock;
}

// A JMP, unless it is into a table.
bool is_leap(u32 opcode) {
    return (opcode & 0xFFC0) == 0x4EC0 && bits<5, 3>(opcode) != 6 && opcode != 0x4EFB;
}

s64 refresh_cycles_due(const m68k::State& cpu) {
    const Ticks overdue = cpu.clock - cpu.next_refresh;
    return overdue < 0 ? 0
                       : (overdue / (m68k::refresh_interval - m68k::refresh_wait) + 1) *
                             (m68k::refresh_wait / ticks_per_m68k_cycle);
}

class CycleSeeker final : public FrameWitness {
public:
    CycleSeeker(Processor cpu, s64 cycle) : cpu_{cpu}, time_{cycle * ticks_per_cycle(cpu)} {}

    std::optional<Site> found;

private:
    void wake(const Machine& /*machine*/) override {
        attention().buses[cpu_].every_instruction = true;
    }
    void see(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Instruction && event.actor == actor_of(cpu_) &&
            clock_of(sight.machine().state(), cpu_) >= time_) {
            found = site_of(cpu_, sight);
            has_seen_enough = true;
        }
    }
    void follow(Processor /*cpu*/, const FlowEvent& /*event*/, const Sight& /*sight*/) override {}
    void end_frame(const Machine& /*machine*/, bool /*is_whole*/) override {}

    Processor cpu_;
    Ticks time_;
};

}  // namespace

// All its times are in cycles. It charges them without a gap, so they add up whatever happens.
class Profiler::Clerk final : public FrameWitness {
public:
    Clerk(Profiler& profiler, const Keep& keep)
        : profiler_{profiler},
          keep_{keep},
          cpu_{profiler.cpu_},
          is_m68k_{cpu_ == Processor::M68k},
          stack_{cpu_, profiler.tree_, profiler.finder_} {}

private:
    // An instruction or the entry to an interrupt, and the time from its end to the next.
    struct Step {
        u32 node = 0;
        u32 interrupts = 0;
        s64 refreshed_at = 0;
        s64 dma_from = never;
        s64 dma_until = never;
        s64 done_at = never;
        bool idles = false;  // after it
    };

    struct Piece {
        s32 cycles = 0;
        u32 node = 0;
        u16 interrupts = 0;
        Use use = Use::Work;
    };

    // The latest instructions at one depth of interrupts. Each is marked with its first piece.
    struct Trail {
        std::vector<LoopStep> steps;
        std::vector<LoopStep> wait_before;  // the turn that they follow, if it waited
        bool has_flowed = false;            // the last was a call or a return
    };

    [[nodiscard]] s64 cycle_at(Ticks time) const {
        return is_m68k_ ? (time + ticks_per_m68k_cycle - 1) / ticks_per_m68k_cycle
                        : (time + ticks_per_z80_cycle - 1) / ticks_per_z80_cycle;
    }
    [[nodiscard]] bool is_idle(const MachineState& state) const {
        return is_m68k_ ? state.m68k.activity != m68k::Activity::Running : state.z80.halted;
    }

    void wake(const Machine& machine) override {
        attention().buses[cpu_].every_instruction = true;
        frame_start_ = charged_ = cycle_at(machine.state().vdp.clock);
        step_ = {.done_at = machine.inside_instruction(cpu_) ? never : charged_,
                 .idles = is_idle(machine.state())};
        if (is_m68k_ && machine.held_by_dma()) {
            step_.dma_from = charged_;
        }
    }

    void find_feet(const Sight& sight) {
        if (step_.node == CallTree::root) {
            stack_.start(sight);
            step_.node = stack_.node();
            step_.interrupts = stack_.interrupts();
        }
    }

    void follow(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu == cpu_) {
            find_feet(sight);
            flows_.push_back(event);
        }
    }

    void see(const Event& event, const Sight& sight) override {
        find_feet(sight);
        if (event.actor != actor_of(cpu_)) {
            return;
        }
        const MachineState& state = sight.machine().state();
        if (event.kind == Event::Kind::Instruction) {
            begin_instruction(event.where.address, sight);
        } else if (event.kind == Event::Kind::Done) {
            end_step(sight);
        } else if (event.kind == Event::Kind::Dma && is_m68k_ && sight.machine().held_by_dma()) {
            note_end_of_dma(state);
            charge_until(cycle_at(state.m68k.clock));
            step_.dma_from = charged_;
            step_.dma_until = never;
        }
    }

    void begin_instruction(u32 pc, const Sight& sight) {
        const MachineState& state = sight.machine().state();
        const s64 now = cycle_at(clock_of(state, cpu_));
        charge_until(now);
        follow_flows(sight);  // a reset's
        const u32 pointer = is_m68k_ ? bits<23, 0>(state.m68k.a(7)) : state.z80.sp;
        stack_.arrive(pc, pointer, is_m68k_ && is_leap(opcode_), sight);
        step_ = {stack_.node(), stack_.interrupts(),
                 now + (is_m68k_ ? refresh_cycles_due(state.m68k) : 0)};
        count_calls();
        opcode_ = is_m68k_ ? state.m68k.next_opcode : state.z80_ram[pc % z80_map::ram_size];
        extend_trail({pc, pointer, opcode_, static_cast<u32>(pieces_.size())}, sight);
    }

    void end_step(const Sight& sight) {
        const MachineState& state = sight.machine().state();
        const s64 now = cycle_at(clock_of(state, cpu_));
        const bool interrupted = std::ranges::any_of(
            flows_, [](const FlowEvent& flow) { return flow.kind == FlowEvent::Kind::Interrupt; });
        if (interrupted) {
            charge_until(now - (is_m68k_                        ? m68k_interrupt_cycles
                                : state.z80.interrupt_mode == 2 ? z80_vectored_interrupt_cycles
                                                                : z80_interrupt_cycles));
            follow_flows(sight);
            const u32 entry = profiler_.tree_[stack_.node()].parent;
            step_ = {entry != CallTree::root ? entry : stack_.node(), stack_.interrupts()};
            trail_at(step_.interrupts) = {};
            opcode_ = 0;
        } else if (!flows_.empty()) {
            trail_at(step_.interrupts).has_flowed = true;
            follow_flows(sight);
        }
        note_end_of_dma(state);
        if (!is_m68k_ && now - charged_ > longest_z80_instruction &&
            state.schedule.dma_ended_at != never) {
            step_.dma_from = charged_;
            step_.dma_until = std::min(now, cycle_at(state.schedule.dma_ended_at));
        }
        step_.done_at = now;
        step_.idles = is_idle(state);
        if (step_.idles) {
            trail_at(step_.interrupts) = {};  // a loop that stops does not wait besides
        }
    }

    void follow_flows(const Sight& sight) {
        for (const FlowEvent& flow : flows_) {
            stack_.follow(flow, sight);
        }
        flows_.clear();
    }

    void note_end_of_dma(const MachineState& state) {
        const Ticks ended_at = state.schedule.dma_ended_at;
        if (step_.dma_from != never && step_.dma_until == never && ended_at != never &&
            cycle_at(ended_at) >= step_.dma_from) {
            step_.dma_until = cycle_at(ended_at);
        }
    }

    void charge_until(s64 time) {
        while (charged_ < time) {
            s64 end = time;
            Use use = step_.idles ? Use::Waiting : Use::Bus;
            if (charged_ < step_.refreshed_at) {
                end = step_.refreshed_at;
                use = Use::Bus;
            } else if (charged_ >= step_.dma_from && charged_ < step_.dma_until) {
                end = step_.dma_until;
                use = Use::Dma;
            } else if (charged_ < step_.done_at) {
                end = std::min(step_.done_at, charged_ < step_.dma_from ? step_.dma_from : never);
                use = step_.interrupts == 0 ? Use::Work : Use::Interrupt;
            }
            end = std::min(end, time);
            pieces_.push_back({static_cast<s32>(end - charged_), step_.node,
                               static_cast<u16>(step_.interrupts), use});
            charged_ = end;
        }
    }

    Trail& trail_at(u32 interrupts) {
        if (interrupts >= trails_.size()) {
            trails_.resize(interrupts + 1);
        }
        return trails_[interrupts];
    }

    void extend_trail(const LoopStep& next, const Sight& sight) {
        Trail& trail = trail_at(step_.interrupts);
        std::vector<LoopStep>& steps = trail.steps;
        if (!steps.empty() && next.pc <= steps.back().pc && !trail.has_flowed) {
            const std::span<const LoopStep> turn = turn_ending_at(next, steps);
            if (!turn.empty() && profiler_.judge_.waits(turn, sight.inspector)) {
                count_as_waiting(turn.front().mark, step_.interrupts);
                trail.wait_before.assign(turn.begin(), turn.end());
                steps.clear();
            }
        }
        if (steps.size() == 2 * LoopJudge::longest_turn) {
            steps.erase(steps.begin(), steps.begin() + LoopJudge::longest_turn);
            trail.wait_before.clear();
        }
        steps.push_back(next);
        trail.has_flowed = false;
    }

    // Empty if the CPU was not here lately, or has left the routine since.
    static std::span<const LoopStep> turn_ending_at(const LoopStep& next,
                                                    std::span<const LoopStep> steps) {
        for (std::size_t length = 1; length <= std::min(steps.size(), LoopJudge::longest_turn);
             ++length) {
            const LoopStep& step = steps[steps.size() - length];
            if (step.stack_pointer - 1 > next.stack_pointer - 1) {
                break;
            }
            if (step.pc == next.pc && step.stack_pointer == next.stack_pointer) {
                return steps.last(length);
            }
        }
        return {};
    }

    // A Z80 that is held does not wait by its own choice.
    void count_as_waiting(u32 first_piece, u32 interrupts) {
        for (Piece& piece : std::span{pieces_}.subspan(first_piece)) {
            if (piece.interrupts == interrupts && piece.use != Use::Dma &&
                (is_m68k_ || piece.use != Use::Bus)) {
                piece.use = Use::Waiting;
            }
        }
    }

    // A turn that the frame's end cuts waits, if it has so far gone as the wait before it did.
    void settle_trails() {
        for (u32 interrupts = 0; interrupts < trails_.size(); ++interrupts) {
            auto& [steps, wait_before, has_flowed] = trails_[interrupts];
            if (!steps.empty() &&
                std::ranges::mismatch(steps, wait_before, {}, &LoopStep::pc, &LoopStep::pc).in1 ==
                    steps.end()) {
                count_as_waiting(steps.front().mark, interrupts);
            }
            for (LoopStep& step : steps) {
                step.mark = 0;
            }
        }
    }

    NodeCost& cost_of(u32 node) {
        if (node >= places_.size()) {
            places_.resize(profiler_.tree_.size());
        }
        if (places_[node] == 0) {
            costs_.push_back({.node = node, .own = {}});
            places_[node] = costs_.size();
        }
        return costs_[places_[node] - 1];
    }

    void count_calls() {
        for (const u32 node : stack_.entered) {
            ++cost_of(node).calls;
        }
        stack_.entered.clear();
    }

    void end_frame(const Machine& machine, bool is_whole) override {
        const MachineState& state = machine.state();
        note_end_of_dma(state);
        if (!is_m68k_ && machine.inside_instruction(cpu_) && machine.held_by_dma()) {
            step_.dma_from = charged_;
        }
        step_.idles |= is_idle(state);
        const bool runs_ahead = is_m68k_ && !is_whole;
        charge_until(cycle_at(std::max(state.vdp.clock, runs_ahead ? state.m68k.clock : 0)));
        settle_trails();
        if (is_wanted()) {
            keep_(sum_up(is_whole));
        }
        frame_start_ = charged_;
        pieces_.clear();
        for (const NodeCost& cost : costs_) {
            places_[cost.node] = 0;
        }
        costs_.clear();
    }

    FrameProfile sum_up(bool is_whole) {
        FrameProfile profile{frame(), is_whole, frame_start_, {}, {}, {}};
        for (const Piece& piece : pieces_) {
            cost_of(piece.node).own[piece.use] += piece.cycles;
            profile.budget[piece.use] += piece.cycles;
        }
        profile.costs = costs_;
        if (profiler_.detail_ == Detail::Slices) {
            profile.slices = slices();
        }
        return profile;
    }

    [[nodiscard]] std::vector<Slice> slices() const {
        std::vector<Slice> joined;
        s64 end = frame_start_;
        for (const Piece& piece : pieces_) {
            end += piece.cycles;
            const bool goes_on = !joined.empty() && joined.back().node == piece.node;
            Use use = piece.use;
            if (use == Use::Bus && piece.cycles <= longest_hidden_delay) {
                use = goes_on                 ? joined.back().use
                      : piece.interrupts == 0 ? Use::Work
                                              : Use::Interrupt;
            }
            if (goes_on && joined.back().use == use) {
                joined.back().end = end;
            } else {
                joined.push_back({end, piece.node, use});
            }
        }
        return joined;
    }

    Profiler& profiler_;
    const Keep& keep_;
    Processor cpu_;
    bool is_m68k_;
    RoutineStack stack_;
    std::vector<FlowEvent> flows_;  // of the step under way
    Step step_;
    u32 opcode_ = 0;
    s64 charged_ = 0;
    std::vector<Trail> trails_;

    // Of the frame under way.
    s64 frame_start_ = 0;
    std::vector<Piece> pieces_;
    std::vector<NodeCost> costs_;
    std::vector<u32> places_;  // by node: one more than its index in `costs_`, or zero
};

void Profiler::record(Past& past, FrameRange frames, const Keep& keep, const Replaying& how) {
    Clerk{*this, keep}.watch(past, frames, how);
}

std::optional<Site> site_at_cycle(Past& past, Processor cpu, s64 frame, s64 cycle) {
    CycleSeeker seeker{cpu, cycle};
    seeker.watch(past, {frame, frame}, {});
    return seeker.found;
}

}  // namespace scarab::debugger::timing

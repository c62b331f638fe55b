#include "debugger/autopsy/watchdog.hpp"

#include <algorithm>

#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/inspector.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// How long a handler may keep the game. One that looks intended may be a system call.
constexpr s64 patience_with_accidents = 20;
constexpr s64 patience_with_calls = 180;

Sign sign_of(Sign::Kind kind, const FlowEvent& event, const Machine& machine) {
    return {kind, machine.state().schedule.frame, machine.state().m68k.clock, event};
}

// The innermost call whose return address lies there.
const Call* call_with_slot(const CallStack& stack, const FlowEvent& event) {
    const std::vector<Call>& calls = stack.stacks(event.user_stack).calls();
    const auto found = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& call) {
        return call.entry.slot == event.slot && !call.astray;
    });
    return found != calls.rend() ? &*found : nullptr;
}

bool is_raised_on_purpose(unsigned vector, u16 opcode) {
    switch (vector) {
        case vectors::address_error: return false;
        case vectors::illegal_instruction: return opcode == opcodes::illegal;
        default: return opcode != opcodes::padding;
    }
}

// Its handler is the one for faults that no program means to have.
bool has_catch_all(const FlowEvent& event, const Machine& machine) {
    return event.to == handler_of(machine, vectors::address_error) ||
           event.to == handler_of(machine, vectors::bus_error);
}

bool is_at_dead_end(const m68k::State& cpu) {
    return cpu.mask == 7 && (cpu.activity == m68k::Activity::Stopped ||
                             cpu.next_opcode == opcodes::branch_to_itself);
}

}  // namespace

std::string fault_phrase(unsigned vector) {
    const std::string name = vector_name(vector);
    if (vector >= vectors::first_interrupt) {
        return "an unexpected " + name;
    }
    return (name.starts_with('a') || name.starts_with('i') ? "an " : "a ") + name;
}

std::string summary_of(const Sign& sign) {
    const std::string crashed = "The game has crashed: ";
    switch (sign.kind) {
        case Sign::Kind::Fault: return crashed + fault_phrase(sign.flow.vector) + '.';
        case Sign::Kind::RunawayStack: return crashed + "its stack has run away.";
        case Sign::Kind::DoubleFault: return crashed + "a double fault has halted the 68000.";
        case Sign::Kind::LockUp: return "The console has locked up.";
        default:
            return crashed + "it went to " + address_text({Space::M68k, sign.flow.to}) +
                   ", where there is no code.";
    }
}

void Watchdog::follow(Processor cpu, const FlowEvent& event, const Machine& machine,
                      const CallStack& calls) {
    if (cpu != Processor::M68k) {
        return;
    }
    if (event.kind == FlowEvent::Kind::Reset) {
        follow_reset();
        return;
    }
    follow_opening(event, machine);
    switch (event.kind) {
        case FlowEvent::Kind::Return: follow_return(event, machine, calls); return;
        case FlowEvent::Kind::StackLoad:
            if (fault_ && !event.user_stack &&
                bits<23, 0>(event.to - 1) >= fault_->sign.flow.slot) {
                fault_->frame_was_dropped = true;
            }
            return;
        case FlowEvent::Kind::Call: break;
        default: follow_exception(event, machine, calls); break;
    }
    follow_depth(event, machine);
    if (is_plainly_no_code(machine, event.to)) [[unlikely]] {
        die(sign_of(Sign::Kind::NoCode, event, machine));
    }
}

void Watchdog::follow_reset() {
    Watchdog fresh;
    fresh.survived_ = death() ? death() : survived_;
    fresh.opening_.state = Opening::State::Awaited;
    *this = fresh;
}

void Watchdog::follow_opening(const FlowEvent& event, const Machine& machine) {
    const s64 frame = machine.state().schedule.frame;
    const bool is_own_doing =
        event.kind == FlowEvent::Kind::Call || event.kind == FlowEvent::Kind::StackLoad;
    if (opening_.state == Opening::State::Known) [[likely]] {
        if (event.from != opening_.address || !is_own_doing) [[likely]] {
            return;
        }
        const bool was_lately = frame - std::exchange(opening_.frame, frame) <= 2;
        if (fault_ && !handler_has_returned_before()) {
            die(fault_->sign);
        } else if (was_lately) {
            opening_.state = Opening::State::Unknown;  // it is part of a loop
        } else {
            fault_.reset();
            doubt(sign_of(Sign::Kind::Restart, event, machine));
        }
    } else if (opening_.state != Opening::State::Unknown) {
        const bool is_first = opening_.state == Opening::State::Awaited || frame == 0;
        opening_ = {is_first && is_own_doing ? Opening::State::Known : Opening::State::Unknown,
                    event.from, frame};
    }
}

void Watchdog::follow_exception(const FlowEvent& event, const Machine& machine,
                                const CallStack& calls) {
    const bool is_catch_all = has_catch_all(event, machine);
    if ((event.vector >= vectors::first_interrupt && !is_catch_all) || death_) {
        return;
    }
    const u16 opcode = word_at(machine, event.from);
    const bool is_repeated = fault_ && fault_->sign.flow.from == event.from &&
                             fault_->opcode == opcode && !fault_->frame_was_dropped;
    // A handler of its own that has dropped its frame and is called again is in regular use.
    if (fault_ && !is_repeated && !is_catch_all && event.to == fault_->sign.flow.to &&
        (fault_->frame_was_dropped || event.slot >= fault_->sign.flow.slot)) {
        returning_vectors_ |= u64{1} << fault_->sign.flow.vector;
        fault_.reset();
    }
    // A fault's handler may fault in turn, but a system call's fault is a matter of its own.
    if (!fault_ || (!is_accident() && !is_repeated)) {
        fault_ = {sign_of(Sign::Kind::Fault, event, machine), calls.depth({}).serial + 1, opcode,
                  !is_catch_all && is_raised_on_purpose(event.vector, opcode)};
    }
}

void Watchdog::follow_return(const FlowEvent& event, const Machine& machine,
                             const CallStack& calls) {
    const Call* const call = call_with_slot(calls, event);
    if (fault_) [[unlikely]] {
        // A handler may also drop its frame, or switch to another task.
        const FlowEvent& entry = fault_->sign.flow;
        const bool is_rte = machine.state().m68k.opcode == opcodes::rte;
        const bool is_outer = event.slot > entry.slot && !fault_->frame_was_dropped;
        const bool leaves = call != nullptr ? call->serial <= fault_->serial : is_rte || is_outer;
        if (leaves && (entry.vector != vectors::address_error || event.slot == entry.slot)) {
            leave_handler(event, machine);
        }
    }
    if (call != nullptr && call->entry.return_address == event.to) [[likely]] {
        if (death_ && death_->kind == Sign::Kind::NoCode &&
            death_->flow.kind == FlowEvent::Kind::Call && event.slot == death_->flow.slot)
            [[unlikely]] {
            // Code that is made in RAM and survives its calls is trying them out.
            survived_ = area_of(death_->flow.from) == Area::WorkRam ? survived_ : death_;
            death_.reset();
        }
    } else if (is_plainly_no_code(machine, event.to)) {
        die(sign_of(Sign::Kind::NoCode, event, machine));
    } else if (call != nullptr) {
        doubt(sign_of(Sign::Kind::StrayReturn, event, machine));
    }
}

void Watchdog::leave_handler(const FlowEvent& event, const Machine& machine) {
    const FlowEvent& entry = fault_->sign.flow;
    const bool has_gained_privilege = entry.user_code && !event.user_code;
    const bool faults_again = event.to == entry.from && entry.vector != vectors::trace &&
                              entry.vector < vectors::first_interrupt && !has_gained_privilege &&
                              word_at(machine, event.to) == fault_->opcode;
    if (!faults_again) {
        returning_vectors_ |= u64{1} << entry.vector;
        fault_.reset();
    }
}

// Work RAM repeats, so a stack that has gone once round it has overwritten itself.
void Watchdog::follow_depth(const FlowEvent& event, const Machine& machine) {
    constexpr s32 longest_step = 0x4000;
    constexpr u32 size_of_ram = 0x10000;
    if (fault_ && event.kind == FlowEvent::Kind::Call && !event.user_stack &&
        event.slot >= fault_->sign.flow.slot) [[unlikely]] {
        fault_->frame_was_dropped = true;
    }
    const auto step = static_cast<s32>(std::exchange(last_slot_, event.slot) - event.slot);
    descent_ = std::abs(step) > longest_step ? 0 : std::max(static_cast<s32>(descent_) + step, 0);
    if (descent_ >= size_of_ram) [[unlikely]] {
        descent_ = 0;
        die(sign_of(Sign::Kind::RunawayStack, event, machine));
    }
}

void Watchdog::run_ended(const Machine& machine) {
    const MachineState& state = machine.state();
    const s64 frame = state.schedule.frame - 1;
    if (opening_.state == Opening::State::Unseen) {
        opening_.state = frame == 0 ? Opening::State::Awaited : Opening::State::Unknown;
    }
    const u32 pc = machine.pc(Processor::M68k);
    const FlowEvent place{.kind = FlowEvent::Kind::Interrupt, .from = pc, .to = pc};
    if (state.m68k.activity == m68k::Activity::Halted || state.lock_up.happened()) {
        die({state.lock_up.happened() ? Sign::Kind::LockUp : Sign::Kind::DoubleFault, frame,
             state.m68k.clock, place});
    } else if (state.m68k.activity == m68k::Activity::Running && !can_be_code(machine, pc)) {
        die({Sign::Kind::NoCode, frame, state.m68k.clock + 1, place});
    } else if (fault_) {
        watch_handler(machine, frame);
    }
}

void Watchdog::watch_handler(const Machine& machine, s64 frame) {
    const MachineState& state = machine.state();
    const s64 waited = frame - fault_->sign.frame;
    const bool has_returned_before = handler_has_returned_before();
    const bool is_dropped =
        fault_->frame_was_dropped || bits<23, 0>(state.m68k.ssp() - 1) >= fault_->sign.flow.slot;
    if (has_returned_before && is_dropped && !has_catch_all(fault_->sign.flow, machine)) {
        fault_.reset();
    } else if (is_at_dead_end(state.m68k) || (is_accident() && waited >= patience_with_accidents)) {
        die(fault_->sign);
    } else if (!is_accident() && waited > 0 && is_dropped && state.pads_were_read &&
               state.m68k.mask < 6) {
        fault_.reset();  // it was used as a jump, and the game is being played
    } else {
        fault_->is_overdue = waited >= patience_with_calls && !has_returned_before;
    }
}

bool Watchdog::handler_has_returned_before() const {
    return (returning_vectors_ >> fault_->sign.flow.vector & 1) != 0;
}

bool Watchdog::is_accident() const {
    return !fault_->looks_intended && !handler_has_returned_before();
}

// The first broken rule counts.
void Watchdog::die(const Sign& sign) {
    if (!death_) {
        const bool was_accident =
            fault_ && is_accident() && fault_->sign.flow.vector < vectors::first_interrupt;
        death_ = was_accident ? fault_->sign : sign;
    }
    fault_.reset();
}

void Watchdog::doubt(const Sign& sign) {
    if (death_) {
        return;
    }
    const auto worth_of = [&](const std::optional<Sign>& kept) {
        return !kept ? -1 : kept->flow.from == sign.flow.from ? -2 : kept->clock;
    };
    *std::ranges::min_element(doubts_, {}, worth_of) = sign;
}

std::optional<Sign> Watchdog::death() const {
    return !death_ && fault_ && fault_->is_overdue ? fault_->sign : death_;
}

std::optional<Alarm> Watchdog::alarm() const {
    const auto sign = death();
    return sign ? std::optional{Alarm{sign->frame, summary_of(*sign)}} : std::nullopt;
}

std::optional<Sign> Watchdog::unsettled_fault() const {
    return fault_ ? std::optional{fault_->sign} : std::nullopt;
}

std::vector<Sign> Watchdog::doubts() const {
    std::vector<Sign> signs;
    for (const std::optional<Sign>& sign : doubts_) {
        if (sign) {
            signs.push_back(*sign);
        }
    }
    if (survived_) {
        signs.push_back(*survived_);
    }
    std::ranges::sort(signs, {}, &Sign::clock);
    return signs;
}

}  // namespace scarab::debugger

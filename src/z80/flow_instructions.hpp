// Jumps, calls, returns and interrupt control. Statements stand in bus order.
#pragma once

#include "z80/flags.hpp"
#include "z80/operands.hpp"

namespace scarab::z80 {

// JR
inline void jump_relative(Core& core, bool taken) {
    const auto displacement = static_cast<s8>(core.fetch());
    if (taken) {
        core.idle(5);
        core.jump(core.pc + displacement);
    }
}

// A DJNZ that has jumped to itself does so again until B is 1, or a check is due.
inline void skip_delay_loop(Core& core) {
    constexpr Ticks round = 13 * ticks_per_z80_cycle;
    if (core.bus.skips_loops && !core.check_is_due() && core.is_plain_code(core.pc) &&
        core.is_plain_code(core.pc + 1)) {
        const Ticks time_left = core.bus.burst.next_check - core.clock();
        const Ticks rounds =
            std::min<Ticks>(high_byte(core.state.bc) - 1, (time_left + round - 1) / round);
        core.state.bc -= rounds * 0x100;
        core.progress += rounds * progress_of(13, 1);
    }
}

// DJNZ
inline void count_down_and_jump(Core& core) {
    const u16 own_address = core.pc - 1;
    core.idle(1);
    core.state.bc -= 0x100;
    jump_relative(core, high_byte(core.state.bc) != 0);
    if (core.pc == own_address && own_address == core.state.opcode_address) {
        skip_delay_loop(core);
    }
}

// JP. Like CALL, it leaves the target in WZ even when not taken.
inline void jump_absolute(Core& core, bool taken) {
    const u16 target = core.state.wz = core.fetch_word();
    if (taken) {
        core.pc = target;
    }
}

// RST, and the second half of CALL
inline void call_address(Core& core, u16 target) {
    core.push(core.pc);
    core.enter(FlowEvent::Kind::Call, target);
}

inline void call(Core& core, bool taken) {
    const u16 target = core.state.wz = core.fetch_word();
    if (taken) {
        call_address(core, target);
    }
}

// RET cc
inline void return_if(Core& core, bool taken) {
    core.idle(1);
    if (taken) {
        core.return_from_call();
    }
}

// RETN and RETI differ only to peripherals that watch the opcode.
inline void return_from_interrupt(Core& core) {
    core.state.iff1 = core.state.iff2;
    core.return_from_call();
    if (core.bus.interrupt_line) {
        core.end_burst();
    }
}

inline void disable_interrupts(State& state) {
    state.iff1 = state.iff2 = false;
}

inline void enable_interrupts(Core& core) {
    core.state.iff1 = core.state.iff2 = true;
    if (!core.goes_on_undisturbed()) {
        core.state.after_ei = true;
        core.end_burst();
    }
}

inline void halt(Core& core) {
    core.state.halted = true;
    core.end_burst();
}

// With $FF on the data bus, mode 0 runs RST $38, which is all that mode 1 does, and mode 2 takes
// its vector from the last byte of page I and the first byte of the next.
inline void enter_interrupt(Core& core) {
    State& state = core.state;
    if (state.after_ld_a_ir) {
        state.f &= ~flag::parity;  // on NMOS chips IFF2 is already clear when it reaches F
    }
    state.halted = state.after_ld_a_ir = false;
    state.q = 0;
    disable_interrupts(state);
    state.opcode_address = core.pc;
    core.acknowledge_interrupt();
    core.push(core.pc);
    core.enter(FlowEvent::Kind::Interrupt,
               state.interrupt_mode == 2 ? core.read_word(make_word(state.i, 0xFF)) : 0x38);
}

}  // namespace scarab::z80

#include "z80/cpu.hpp"

#include "z80/burst.hpp"
#include "z80/flow_instructions.hpp"

namespace scarab::z80 {

namespace {

// Handlers call each other, so this bounds the stack in a build that makes no tail calls.
constexpr Ticks longest_burst = 1024 * ticks_per_z80_cycle;

// A halted CPU runs NOPs without moving PC: here at least one.
void stay_halted(State& state, Ticks end) {
    constexpr Ticks nop_length = 4 * ticks_per_z80_cycle;
    const Ticks nops = std::max<Ticks>(1, (end - state.clock + nop_length - 1) / nop_length);
    state.clock += nops * nop_length;
    state.r = with_refresh_count(state.r, static_cast<u8>(state.r + nops));
}

// Makes at least one step, and goes on towards `end` for as long as INT need not be looked at.
void advance(State& state, Bus& bus, Ticks end) {
    if (takes_interrupt(state, bus)) {
        Core core = Core::begin_burst(state, bus, state.clock);
        enter_interrupt(core);
        core.write_back();
        return;
    }
    if (bus.interrupt_line && state.iff1) {
        end = state.clock;
    }
    state.after_ei = state.after_ld_a_ir = false;
    if (state.halted) {
        stay_halted(state, end);
    } else {
        run_burst(state, bus, std::min(end, state.clock + longest_burst));
    }
}

}  // namespace

void reset(State& state) {
    state.pc = state.opcode_address = 0;
    state.i = state.r = 0;
    state.interrupt_mode = 0;
    disable_interrupts(state);
    state.halted = state.after_ei = state.after_ld_a_ir = false;
    state.q = 0;
    state.pending_prefix = 0;
}

void run(State& state, Bus& bus) {
    while (state.clock < bus.deadline) {
        advance(state, bus, bus.deadline);
        if (bus.stops != nullptr && (*bus.stops)[state.instruction_address()]) {
            return;
        }
    }
}

void step(State& state, Bus& bus) {
    advance(state, bus, state.clock);
}

}  // namespace scarab::z80

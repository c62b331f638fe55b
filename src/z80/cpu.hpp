// The Zilog Z80 (NMOS), without NMI, which the console leaves unconnected.
//
// During a call to the bus the state is current, and the bus may change
// nothing in the state but the clock.
#pragma once

#include "z80/bus.hpp"
#include "z80/state.hpp"

namespace scarab::z80 {

// What the RESET pin does. The clock and the general registers keep their values.
void reset(State& state);

// Whether the next step enters an interrupt.
[[nodiscard]] inline bool takes_interrupt(const State& state, const Bus& bus) {
    return bus.interrupt_line && state.iff1 && !state.after_ei && state.pending_prefix == 0;
}

// Runs instructions and takes interrupts while `state.clock < bus.deadline`.
void run(State& state, Bus& bus);

// One instruction, one interrupt entry or four T-states of HALT, whatever the deadline.
// An index prefix that another prefix follows counts as an instruction.
void step(State& state, Bus& bus);

}  // namespace scarab::z80

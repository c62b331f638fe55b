// The Motorola 68000. Every bus cycle and internal delay moves `State::clock` as the chip spends
// it.
#pragma once

#include "m68k/bus.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

class WaitLoop;

// The reset sequence: loads SSP and PC from addresses 0 and 4. Other registers keep their values.
void reset(State& state, Bus& bus);

// Executes instructions while the clock is before `bus.deadline`; a stopped or halted CPU waits
// until then, in whole cycles. Interrupts are the caller's to notice, so an instruction that lowers
// the interrupt mask also lowers the deadline, and is the last to run.
void run(State& state, Bus& bus, WaitLoop* wait_loop = nullptr);

// One instruction with any exception that it causes, trace included, whatever the deadline.
// Does nothing while stopped or halted.
void step(State& state, Bus& bus);

// Takes an auto-vectored interrupt of level 1 to 7 now, whatever the mask. A halted CPU ignores it.
void interrupt(State& state, Bus& bus, int level);

}  // namespace scarab::m68k

#pragma once

#include "z80/bus.hpp"
#include "z80/state.hpp"

namespace scarab::z80 {

// Runs at least one instruction, and goes on until `end`, a stop, or one that bears on interrupts.
void run_burst(State& state, Bus& bus, Ticks end);

}  // namespace scarab::z80

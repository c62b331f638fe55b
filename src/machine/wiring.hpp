// How the parts of the console find each other.
#pragma once

#include "machine/state.hpp"
#include "vdp/vdp.hpp"

namespace scarab {

class MainBus;
class Probe;
class Scheduler;
class Z80Bus;

struct Wiring {
    MachineState& state;
    cartridge::Cartridge& cartridge;
    vdp::Vdp& vdp;
    Sound& sound;
    MainBus& main_bus;
    Z80Bus& z80_bus;
    Scheduler& scheduler;
    Probe& probe;
};

// Moves a CPU's clock to `time` or just after, in whole cycles, unless it is there already.
template <Ticks cycle>
constexpr void hold_until(Ticks& clock, Ticks time) {
    if (time > clock) {
        clock += (time - clock + cycle - 1) / cycle * cycle;
    }
}

}  // namespace scarab

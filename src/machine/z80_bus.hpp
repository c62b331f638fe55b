// The Z80's address map. The 68000 sees the part below the VDP's window at $A00000.
#pragma once

#include "machine/observer.hpp"
#include "machine/wiring.hpp"
#include "z80/bus.hpp"
#include "z80/wait_loop.hpp"

namespace scarab {

class Z80Bus final : public z80::Bus {
public:
    explicit Z80Bus(const Wiring& wiring) : wiring_{wiring}, state_{wiring.state} {}

    // For after a change to what is being watched.
    void map_pages();

    u8 fetch(u16 address) override;
    u8 read(u16 address) override;
    void write(u16 address, u8 value) override;
    // Nothing is wired to the I/O space.
    u8 read_port(u16 /*port*/) override { return 0xFF; }
    void write_port(u16 /*port*/, u8 /*value*/) override {}
    [[nodiscard]] std::optional<z80::SteadyByte> foresee(u16 address) const override;

    // Below the VDP's window.
    u8 read_local(u16 address, Ticks now);
    void write_local(u16 address, u8 value, Ticks now);

    z80::WaitLoop wait_loop;

private:
    u8 read_quickly(u16 address, Direction direction);
    [[gnu::noinline]] u8 read_for(u16 address, Direction direction);

    Wiring wiring_;
    MachineState& state_;
};

}  // namespace scarab

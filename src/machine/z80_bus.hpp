// The Z80's address map. The 68000 sees the part below the VDP's window at $A00000.
#pragma once

#include "machine/wiring.hpp"
#include "z80/bus.hpp"

namespace scarab {

class Z80Bus final : public z80::Bus {
public:
    static constexpr u16 vdp_window = 0x7F00;

    explicit Z80Bus(const Wiring& wiring);

    u8 read(u16 address) override;
    void write(u16 address, u8 value) override;
    // Nothing is wired to the I/O space.
    u8 read_port(u16 /*port*/) override { return 0xFF; }
    void write_port(u16 /*port*/, u8 /*value*/) override {}

    // Below `vdp_window`.
    u8 read_local(u16 address, Ticks now);
    void write_local(u16 address, u8 value, Ticks now);

private:
    [[nodiscard]] u32 main_bus_address(u16 address) const;

    Wiring wiring_;
    MachineState& state_;
};

}  // namespace scarab

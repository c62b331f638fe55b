// Everything inside the Z80. The default value is the chip at power-on.
#pragma once

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::z80 {

// R counts opcode fetches in its low seven bits.
[[nodiscard]] constexpr u8 with_refresh_count(u8 r, u8 count) {
    return (r & 0x80) | (count & 0x7F);
}

struct State {
    Ticks clock = 0;

    u16 pc = 0;
    u16 sp = 0xFFFF;
    u8 a = 0xFF;
    u8 f = 0xFF;
    u16 bc = 0xFFFF;
    u16 de = 0xFFFF;
    u16 hl = 0xFFFF;
    u16 ix = 0xFFFF;
    u16 iy = 0xFFFF;
    u16 alternate_af = 0xFFFF;
    u16 alternate_bc = 0xFFFF;
    u16 alternate_de = 0xFFFF;
    u16 alternate_hl = 0xFFFF;
    u8 i = 0;
    u8 r = 0;

    u16 wz = 0;  // the internal address latch, which shows in the flags of BIT n,(HL)
    u8 q = 0;    // F if the last instruction computed flags, else 0; it shows in SCF and CCF

    u8 interrupt_mode = 0;
    bool iff1 = false;
    bool iff2 = false;
    bool halted = false;         // `pc` is then past the HALT
    bool after_ei = false;       // no interrupt is taken straight after EI
    bool after_ld_a_ir = false;  // an interrupt straight after LD A,I or LD A,R clears P/V
    // A $DD, $ED or $FD that was fetched behind an index prefix and has yet to run, or 0.
    u8 pending_prefix = 0;
    u16 opcode_address = 0;  // of the instruction under way; only for a debugger

    // Where the next instruction starts. Meaningful between instructions.
    [[nodiscard]] constexpr u16 instruction_address() const {
        return pending_prefix == 0 ? pc : pc - 1;
    }

    bool operator==(const State&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("clock", self.clock, Between{0, never});
        visit("pc", self.pc);
        visit("sp", self.sp);
        visit("a", self.a);
        visit("f", self.f);
        visit("bc", self.bc);
        visit("de", self.de);
        visit("hl", self.hl);
        visit("ix", self.ix);
        visit("iy", self.iy);
        visit("alternate_af", self.alternate_af);
        visit("alternate_bc", self.alternate_bc);
        visit("alternate_de", self.alternate_de);
        visit("alternate_hl", self.alternate_hl);
        visit("i", self.i);
        visit("r", self.r);
        visit("wz", self.wz);
        visit("q", self.q);
        visit("interrupt_mode", self.interrupt_mode, Between{0, 2});
        visit("iff1", self.iff1);
        visit("iff2", self.iff2);
        visit("halted", self.halted);
        visit("after_ei", self.after_ei);
        visit("after_ld_a_ir", self.after_ld_a_ir);
        visit("pending_prefix", self.pending_prefix);
        visit("opcode_address", self.opcode_address);
    }
};

}  // namespace scarab::z80

// Both CPUs' registers by name.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/flow.hpp"

namespace scarab {

class Machine;
struct MachineState;

struct Register {
    Processor cpu;
    std::string_view name;  // lower case
    unsigned bits;
    bool listed;  // false for another name or a part of one that is, such as sp or h
    u32 (*get)(const Machine&, unsigned index);
    void (*set)(MachineState&, unsigned index, u32 value);  // through `Machine::set_register`
    unsigned index = 0;

    [[nodiscard]] u32 read(const Machine& machine) const { return get(machine, index); }
};

// 68000: d0-d7, a0-a7, pc, sr, usp, ssp; unlisted sp and ccr.
// Z80: af, bc, de, hl, ix, iy, sp, pc, af', bc', de', hl', i, r, im, iff1, iff2; unlisted halves.
[[nodiscard]] std::span<const Register> registers_of(Processor cpu);

// In any letter case. "z80.hl" and "m68k.d0" name the CPU; a bare name is `usual`'s. Null if none.
[[nodiscard]] const Register* find_register(std::string_view name, Processor usual);

// A letter for each flag that is set and a dot for each that is not: "TS7XNZVC" or "SZHPNC".
[[nodiscard]] std::string flags_text(const Machine& machine, Processor cpu);

// `find_register` knows the VDP's as vdp0 to vdp23. They count as the 68000's, which writes them.
[[nodiscard]] constexpr bool is_vdp_register(const Register& which) {
    return which.name.starts_with("vdp");
}

}  // namespace scarab

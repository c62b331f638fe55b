// LDI, CPI, INI, OUTI and their decrementing and repeating forms. `direction` is 1 or -1.
#pragma once

#include "z80/alu.hpp"
#include "z80/operands.hpp"

namespace scarab::z80 {

// A block instruction repeats by moving PC back onto itself, so an interrupt can come between two
// rounds, and sees bits of that address in X and Y.
inline void repeat_instruction(Core& core) {
    core.idle(5);
    core.pc -= 2;
    core.state.wz = core.pc + 1;
    set_flags(core.state, (core.state.f & ~flag::xy) | (high_byte(core.pc) & flag::xy));
}

// Here Y copies bit 1 instead of bit 5.
[[nodiscard]] inline u8 block_xy_flags(u8 value) {
    return (value & flag::x) | flag_if(bit<1>(value), flag::y);
}

inline void block_load(Core& core, int direction, bool repeating) {
    State& state = core.state;
    const u8 value = core.read(state.hl);
    core.write(state.de, value);
    core.idle(2);
    state.hl += direction;
    state.de += direction;
    const bool more = --state.bc != 0;
    set_flags(state, (state.f & (flag::sign | flag::zero | flag::carry)) |
                         block_xy_flags(state.a + value) | flag_if(more, flag::overflow));
    if (repeating && more) {
        repeat_instruction(core);
    }
}

inline void block_compare(Core& core, int direction, bool repeating) {
    State& state = core.state;
    const u8 value = core.read(state.hl);
    core.idle(5);
    state.hl += direction;
    state.wz += direction;
    const bool more = --state.bc != 0;
    const u8 difference = state.a - value;
    const u8 half_borrow = (state.a ^ value ^ difference) & flag::half_carry;
    set_flags(state, (result_flags[difference] & ~flag::xy) | half_borrow |
                         block_xy_flags(difference - (half_borrow != 0 ? 1 : 0)) |
                         flag_if(more, flag::overflow) | flag::subtract | carry_in(state));
    if (repeating && more && difference != 0) {
        repeat_instruction(core);
    }
}

// The flags of block input and output come from B, and from a sum of the byte moved and `addend`.
inline void finish_block_io(Core& core, u8 value, u8 addend, bool repeating) {
    State& state = core.state;
    const u8 b = high_byte(state.bc);
    const u32 sum = value + addend;
    const bool carry = bit<8>(sum);
    const bool negative = bit<7>(value);
    u8 parity_source = (sum & 7) ^ b;
    u8 half_carry = flag_if(carry, flag::half_carry);
    const bool again = repeating && b != 0;
    if (again) {
        // While PC moves back, B passes through the ALU once more, with that carry and sign.
        const int change = negative ? -1 : 1;
        const u8 recounted = carry ? b + change : b;
        parity_source ^= recounted & 7;
        half_carry = (b ^ recounted) & flag::half_carry;
    }
    set_flags(state, result_flags[b] | half_carry | (logic_flags[parity_source] & flag::parity) |
                         flag_if(negative, flag::subtract) | flag_if(carry, flag::carry));
    if (again) {
        repeat_instruction(core);
    }
}

inline void block_input(Core& core, int direction, bool repeating) {
    State& state = core.state;
    core.idle(1);
    const u8 value = core.read_port(state.bc);
    state.wz = state.bc + direction;
    state.bc -= 0x100;
    core.write(state.hl, value);
    state.hl += direction;
    finish_block_io(core, value, low_byte(state.wz), repeating);
}

// Unlike input, output counts B down before it reaches the address lines.
inline void block_output(Core& core, int direction, bool repeating) {
    State& state = core.state;
    core.idle(1);
    const u8 value = core.read(state.hl);
    state.bc -= 0x100;
    core.write_port(state.bc, value);
    state.wz = state.bc + direction;
    state.hl += direction;
    finish_block_io(core, value, low_byte(state.hl), repeating);
}

}  // namespace scarab::z80

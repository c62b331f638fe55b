// The $CB opcode table: shifts, BIT, RES and SET.
#pragma once

#include "z80/alu.hpp"
#include "z80/dispatch.hpp"
#include "z80/operands.hpp"

namespace scarab::z80 {

inline constexpr unsigned shift_quarter = 0;
inline constexpr unsigned test_quarter = 1;
inline constexpr unsigned reset_quarter = 2;

template <unsigned quarter, unsigned row>
u8 change_bits(State& state, u8 value) {
    if constexpr (quarter == shift_quarter) {
        return shift<Shift{row}>(state, value);
    } else if constexpr (quarter == reset_quarter) {
        return value & ~(1U << row);
    } else {
        return value | 1U << row;
    }
}

template <u8 byte>
void execute_bit_opcode(Core& core) {
    constexpr Opcode op{byte};
    State& state = core.state;
    if constexpr (op.column == operand_memory) {
        const u8 value = core.read(state.hl);
        core.idle(1);
        if constexpr (op.quarter == test_quarter) {
            test_bit<op.row>(state, value, high_byte(state.wz));
        } else {
            core.write(state.hl, change_bits<op.quarter, op.row>(state, value));
        }
    } else {
        const u8 value = get_register<op.column>(state);
        if constexpr (op.quarter == test_quarter) {
            test_bit<op.row>(state, value, value);
        } else {
            set_register<op.column>(state, change_bits<op.quarter, op.row>(state, value));
        }
    }
}

// With an index prefix the opcode comes after the displacement, as a plain read that R does not
// count. The operand is always in memory, and the register that the opcode names gets a copy.
inline void execute_indexed_bit_instruction(Core& core, IndexRegister index) {
    State& state = core.state;
    const u16 address = displaced_address(core, index);
    const u8 opcode = core.fetch();
    core.idle(2);
    u8 value = core.read(address);
    core.idle(1);
    dispatch(opcode, [&]<u8 byte> {
        constexpr Opcode op{byte};
        if constexpr (op.quarter == test_quarter) {
            test_bit<op.row>(state, value, high_byte(address));
        } else {
            value = change_bits<op.quarter, op.row>(state, value);
            if constexpr (op.column != operand_memory) {
                set_register<op.column>(state, value);
            }
        }
    });
    if (Opcode{opcode}.quarter != test_quarter) {
        core.write(address, value);
    }
}

}  // namespace scarab::z80

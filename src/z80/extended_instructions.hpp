// The $ED opcode table. Its gaps do nothing in eight T-states.
#pragma once

#include "z80/block_instructions.hpp"
#include "z80/data_instructions.hpp"
#include "z80/dispatch.hpp"
#include "z80/flow_instructions.hpp"

namespace scarab::z80 {

// IN r,(C). In the place of (HL) it only sets the flags.
template <unsigned target>
void input_register(Core& core) {
    State& state = core.state;
    const u8 value = core.read_port(state.bc);
    state.wz = state.bc + 1;
    set_flags(state, logic_flags[value] | carry_in(state));
    if constexpr (target != operand_memory) {
        set_register<target>(state, value);
    }
}

// OUT (C),r. In the place of (HL) an NMOS chip writes 0.
template <unsigned source>
void output_register(Core& core) {
    State& state = core.state;
    if constexpr (source == operand_memory) {
        core.write_port(state.bc, 0);
    } else {
        core.write_port(state.bc, get_register<source>(state));
    }
    state.wz = state.bc + 1;
}

// LD A,I and LD A,R
inline void load_accumulator_with_iff2(Core& core, u8 value) {
    State& state = core.state;
    state.a = value;
    set_flags(state, result_flags[value] | flag_if(state.iff2, flag::parity) | carry_in(state));
    state.after_ld_a_ir = true;
    core.end_burst();
}

// RLD and RRD rotate three digits: the low one of A and both of (HL).
inline void rotate_digits(Core& core, bool left) {
    State& state = core.state;
    const u8 value = core.read(state.hl);
    const u8 digit = state.a & 0x0F;
    core.idle(4);
    core.write(state.hl, left ? value << 4 | digit : digit << 4 | value >> 4);
    state.a = (state.a & 0xF0) | (left ? value >> 4 : value & 0x0F);
    state.wz = state.hl + 1;
    set_flags(state, logic_flags[state.a] | carry_in(state));
}

// LD I,A; LD R,A; LD A,I; LD A,R
template <unsigned row>
void transfer_special_register(Core& core) {
    core.idle(1);
    if constexpr (row == 0) {
        core.state.i = core.state.a;
    } else if constexpr (row == 1) {
        core.set_r(core.state.a);
    } else {
        load_accumulator_with_iff2(core, row == 2 ? core.state.i : core.r());
    }
}

// $ED40-$ED7F. NEG, RETN and IM are not fully decoded, and fill their columns.
template <Opcode op>
void execute_extended_second_quarter(Core& core) {
    State& state = core.state;
    if constexpr (op.column == 0) {
        input_register<op.row>(core);
    } else if constexpr (op.column == 1) {
        output_register<op.row>(core);
    } else if constexpr (op.column == 2) {
        constexpr Arithmetic operation = op.odd_row ? Arithmetic::Adc : Arithmetic::Sbc;
        accumulate_pair<operation>(core, state.hl, register_pair<op.pair>(state));
    } else if constexpr (op.column == 3) {
        transfer_pair<op.odd_row>(core, register_pair<op.pair>(state));
    } else if constexpr (op.column == 4) {  // NEG
        state.a = subtract(state, 0, state.a, 0);
    } else if constexpr (op.column == 5) {
        return_from_interrupt(core);
    } else if constexpr (op.column == 6) {  // IM
        state.interrupt_mode = std::array<u8, 4>{0, 0, 1, 2}[op.row % 4];
    } else if constexpr (op.row < 4) {
        transfer_special_register<op.row>(core);
    } else if constexpr (op.row < 6) {
        rotate_digits(core, op.odd_row);
    }
}

constexpr bool is_extended_gap(Opcode op) {
    return op.quarter != 1 && (op.quarter != 2 || op.row < 4 || op.column >= 4);
}

template <Opcode op>
void execute_extended_opcode(Core& core) {
    if constexpr (op.quarter == 1) {
        execute_extended_second_quarter<op>(core);
    } else if constexpr (!is_extended_gap(op)) {
        constexpr int direction = op.odd_row ? -1 : 1;
        constexpr bool repeating = op.row >= 6;
        constexpr auto block_instruction =
            std::array{block_load, block_compare, block_input, block_output}[op.column];
        block_instruction(core, direction, repeating);
    }
}

}  // namespace scarab::z80

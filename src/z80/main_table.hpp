// The main opcode table, decoded at compile time, with and without an index prefix.
#pragma once

#include "z80/bit_instructions.hpp"
#include "z80/data_instructions.hpp"
#include "z80/dispatch.hpp"
#include "z80/extended_instructions.hpp"
#include "z80/flow_instructions.hpp"

namespace scarab::z80 {

inline constexpr u8 halt_opcode = 0x76;
inline constexpr u8 bit_prefix = 0xCB;
inline constexpr u8 ix_prefix = 0xDD;
inline constexpr u8 extended_prefix = 0xED;
inline constexpr u8 iy_prefix = 0xFD;

// NOP; EX AF,AF'; DJNZ; JR; JR NZ, Z, NC and C
template <unsigned row>
void execute_first_column(Core& core) {
    if constexpr (row == 1) {
        exchange_af(core.state);
    } else if constexpr (row == 2) {
        count_down_and_jump(core);
    } else if constexpr (row == 3) {
        jump_relative(core, true);
    } else if constexpr (row >= 4) {
        jump_relative(core, holds<row - 4>(core.state));
    }
}

// $00-$3F
template <Opcode op, typename Hl>
void execute_first_quarter(Core& core, Hl hl, u8 last_q) {
    State& state = core.state;
    u16& pair = register_pair<op.pair>(state, hl);
    if constexpr (op.column == 0) {
        execute_first_column<op.row>(core);
    } else if constexpr (op.column == 1 && op.odd_row) {
        accumulate_pair<Arithmetic::Add>(core, hl.in(state), pair);
    } else if constexpr (op.column == 1) {  // LD rr,nn
        core.load_pair(pair, core.fetch_word());
    } else if constexpr (op.column == 2 && op.pair == 2) {
        transfer_pair<op.odd_row>(core, pair);
    } else if constexpr (op.column == 2) {
        transfer_accumulator<op.odd_row>(core, op.pair == 3 ? core.fetch_word() : pair);
    } else if constexpr (op.column == 3) {  // INC rr and DEC rr
        pair += op.odd_row ? -1 : 1;
        core.idle(2);
    } else if constexpr (op.column == 4) {
        count_operand<+1, op.row>(core, hl);
    } else if constexpr (op.column == 5) {
        count_operand<-1, op.row>(core, hl);
    } else if constexpr (op.column == 6) {
        load_immediate<op.row>(core, hl);
    } else {
        adjust_accumulator<op.row>(state, last_q);
    }
}

// The opcodes of $C0-$FF that follow no pattern.
template <u8 byte, typename Hl>
void execute_irregular(Core& core, Hl hl) {
    State& state = core.state;
    if constexpr (byte == 0xC3) {
        jump_absolute(core, true);
    } else if constexpr (byte == 0xC9) {  // RET
        core.return_from_call();
    } else if constexpr (byte == bit_prefix) {
        execute_indexed_bit_instruction(core, hl);
    } else if constexpr (byte == 0xCD) {
        call(core, true);
    } else if constexpr (byte == 0xD3) {
        output_accumulator(core);
    } else if constexpr (byte == 0xD9) {
        exchange_pairs(state);
    } else if constexpr (byte == 0xDB) {
        input_accumulator(core);
    } else if constexpr (byte == 0xE3) {
        exchange_with_stack(core, hl.in(state));
    } else if constexpr (byte == 0xE9) {  // JP (HL)
        core.pc = hl.in(state);
    } else if constexpr (byte == 0xEB) {  // EX DE,HL
        std::swap(state.de, state.hl);
    } else if constexpr (byte == 0xF3) {
        disable_interrupts(state);
    } else if constexpr (byte == 0xF9) {  // LD SP,HL
        core.load_pair(state.sp, hl.in(state));
        core.idle(2);
    } else {
        static_assert(byte == 0xFB);
        enable_interrupts(core);
    }
}

// $C0-$FF
template <u8 byte, typename Hl>
void execute_last_quarter(Core& core, Hl hl) {
    constexpr Opcode op{byte};
    if constexpr (op.column == 0) {
        return_if(core, holds<op.row>(core.state));
    } else if constexpr (op.column == 1 && !op.odd_row) {
        pop_pair<op.pair>(core, hl);
    } else if constexpr (op.column == 2) {
        jump_absolute(core, holds<op.row>(core.state));
    } else if constexpr (op.column == 4) {
        call(core, holds<op.row>(core.state));
    } else if constexpr (op.column == 5 && !op.odd_row) {
        push_pair<op.pair>(core, hl);
    } else if constexpr (op.column == 6) {
        accumulate<Arithmetic{op.row}>(core.state, core.fetch());
    } else if constexpr (op.column == 7) {  // RST
        call_address(core, op.row * 8);
    } else {
        execute_irregular<byte>(core, hl);
    }
}

template <u8 byte, typename Hl>
void execute_opcode(Core& core, Hl hl) {
    constexpr Opcode op{byte};
    const u8 last_q = std::exchange(core.state.q, 0);
    if constexpr (byte == halt_opcode) {  // in the place of LD (HL),(HL)
        halt(core);
    } else if constexpr (op.quarter == 0) {
        execute_first_quarter<op>(core, hl, last_q);
    } else if constexpr (op.quarter == 1) {
        load<op.row, op.column>(core, hl);
    } else if constexpr (op.quarter == 2) {
        accumulate<Arithmetic{op.row}>(core.state, read_operand<op.column>(core, hl));
    } else {
        execute_last_quarter<byte>(core, hl);
    }
}

// Any other opcode runs behind an index prefix as it does alone.
constexpr bool heeds_index_prefix(u8 byte) {
    const Opcode op{byte};
    const auto is_from_hl = [](unsigned operand) { return operand >= 4 && operand != operand_a; };
    switch (op.quarter) {
        case 0: return is_from_hl(op.row) || (op.column == 1 && op.odd_row);
        case 1: return is_from_hl(op.row) || is_from_hl(op.column);
        case 2: return is_from_hl(op.column);
        default: return op.column == 1 || op.column == 3 || op.column == 5;
    }
}

// Another prefix cancels this one. A chain of them can be endless and admits no interrupt, so the
// new prefix is left in the state, where a run can stop and resume.
template <u8 byte>
void execute_indexed_opcode(Core& core, IndexRegister index) {
    if constexpr (byte == ix_prefix || byte == iy_prefix || byte == extended_prefix) {
        core.state.pending_prefix = byte;
        core.end_burst();
    } else {
        execute_opcode<byte>(core, index);
    }
}

}  // namespace scarab::z80

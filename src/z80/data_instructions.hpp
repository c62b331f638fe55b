// Loads, exchanges and arithmetic of the main opcode table. Statements stand in bus order.
#pragma once

#include <utility>

#include "z80/alu.hpp"
#include "z80/operands.hpp"

namespace scarab::z80 {

// LD r,r'. Beside (IX+d), H and L mean themselves.
template <unsigned target, unsigned source, typename Hl>
void load(Core& core, Hl hl) {
    if constexpr (target == operand_memory) {
        const u16 address = memory_operand_address(core, hl);
        core.write(address, get_register<source>(core.state));
    } else if constexpr (source == operand_memory) {
        set_register<target>(core.state, read_operand<source>(core, hl));
    } else {
        set_register<target>(core.state, get_register<source>(core.state, hl), hl);
    }
}

// LD r,n
template <unsigned target, typename Hl>
void load_immediate(Core& core, Hl hl) {
    if constexpr (target != operand_memory) {
        set_register<target>(core.state, core.fetch(), hl);
    } else if constexpr (Hl::indexed) {
        const u16 address = displaced_address(core, hl);
        const u8 value = core.fetch();
        core.idle(2);
        core.write(address, value);
    } else {
        core.write(core.state.hl, core.fetch());
    }
}

// LD rr,(nn) and LD (nn),rr
template <bool loading>
void transfer_pair(Core& core, u16& pair) {
    const u16 address = absolute_address(core);
    if constexpr (loading) {
        core.load_pair(pair, core.read_word(address));
    } else {
        core.write_word(address, pair);
    }
}

// LD A,(address) and LD (address),A, for (BC), (DE) and (nn)
template <bool loading>
void transfer_accumulator(Core& core, u16 address) {
    State& state = core.state;
    if constexpr (loading) {
        state.a = core.read(address);
        state.wz = address + 1;
    } else {
        core.write(address, state.a);
        state.wz = make_word(state.a, address + 1);
    }
}

// IN A,(n) puts A on the upper address lines.
inline void input_accumulator(Core& core) {
    const u16 port = make_word(core.state.a, core.fetch());
    core.state.a = core.read_port(port);
    core.state.wz = port + 1;
}

// OUT (n),A
inline void output_accumulator(Core& core) {
    const u8 a = core.state.a;
    const u8 port = core.fetch();
    core.write_port(make_word(a, port), a);
    core.state.wz = make_word(a, port + 1);
}

// PUSH and POP have AF in the place of SP.
inline constexpr unsigned pair_af = 3;

template <unsigned pair, typename Hl>
void push_pair(Core& core, Hl hl) {
    core.push(pair == pair_af ? get_af(core.state) : register_pair<pair>(core.state, hl));
}

template <unsigned pair, typename Hl>
void pop_pair(Core& core, Hl hl) {
    if constexpr (pair == pair_af) {
        set_af(core.state, core.pop());
    } else {
        register_pair<pair>(core.state, hl) = core.pop();
    }
}

// EX AF,AF'
inline void exchange_af(State& state) {
    set_af(state, std::exchange(state.alternate_af, get_af(state)));
}

// EXX. Like EX DE,HL it ignores an index prefix.
inline void exchange_pairs(State& state) {
    std::swap(state.bc, state.alternate_bc);
    std::swap(state.de, state.alternate_de);
    std::swap(state.hl, state.alternate_hl);
}

// EX (SP),HL
inline void exchange_with_stack(Core& core, u16& pair) {
    const u16 top = core.pop();
    core.push(pair);
    core.idle(2);
    pair = core.state.wz = top;
}

// INC r and DEC r
template <int change, unsigned operand, typename Hl>
void count_operand(Core& core, Hl hl) {
    State& state = core.state;
    if constexpr (operand == operand_memory) {
        const u16 address = memory_operand_address(core, hl);
        const u8 value = core.read(address);
        core.idle(1);
        core.write(address, count<change>(state, value));
    } else {
        set_register<operand>(state, count<change>(state, get_register<operand>(state, hl)), hl);
    }
}

// ADD HL,rr, ADC HL,rr and SBC HL,rr
template <Arithmetic operation>
void accumulate_pair(Core& core, u16& target, u16 operand) {
    target = combine_words<operation>(core.state, target, operand);
    core.idle(7);
}

// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF, CCF
template <unsigned row>
void adjust_accumulator(State& state, u8 last_q) {
    if constexpr (row < 4) {
        rotate_accumulator<Shift{row}>(state);
    } else if constexpr (row == 4) {
        decimal_adjust(state);
    } else if constexpr (row == 5) {
        complement_accumulator(state);
    } else if constexpr (row == 6) {
        change_carry(state, last_q, flag::carry);
    } else {
        change_carry(state, last_q, carry_in(state) != 0 ? flag::half_carry : flag::carry);
    }
}

}  // namespace scarab::z80

// Arithmetic, logic and shifts: each gives its result and sets the flags, and takes no time.
#pragma once

#include "z80/flags.hpp"

namespace scarab::z80 {

// Both in opcode order. SLL, undocumented, shifts a 1 in.
enum class Arithmetic : u8 { Add, Adc, Sub, Sbc, And, Xor, Or, Cp };
enum class Shift : u8 { Rlc, Rrc, Rl, Rr, Sla, Sra, Sll, Srl };

[[nodiscard]] inline u32 carry_in(const State& state) {
    return state.f & flag::carry;
}

// H, V and C of an 8-bit sum or difference. `carries` is both operands XOR the unclipped result,
// which leaves in each bit the carry or borrow into it.
[[nodiscard]] inline u8 carry_flags(u32 carries) {
    static constexpr auto table = [] {
        std::array<u8, 32> flags{};
        for (u32 top = 0; top < flags.size(); ++top) {
            const u32 into = top << 4;
            flags[top] = flag_if(bit<4>(into), flag::half_carry) |
                         flag_if(bit<7>(into) != bit<8>(into), flag::overflow) |
                         flag_if(bit<8>(into), flag::carry);
        }
        return flags;
    }();
    return table[bits<8, 4>(carries)];
}

inline u8 add(State& state, u32 left, u32 right, u32 carry) {
    const u32 sum = left + right + carry;
    set_flags(state, result_flags[sum & 0xFF] | carry_flags(left ^ right ^ sum));
    return sum;
}

inline u8 subtract(State& state, u32 left, u32 right, u32 borrow) {
    const u32 difference = left - right - borrow;
    set_flags(state, result_flags[difference & 0xFF] | carry_flags(left ^ right ^ difference) |
                         flag::subtract);
    return difference;
}

template <Arithmetic operation>
void accumulate(State& state, u8 operand) {
    using enum Arithmetic;
    if constexpr (operation == Add || operation == Adc) {
        state.a = add(state, state.a, operand, operation == Adc ? carry_in(state) : 0);
    } else if constexpr (operation == Sub || operation == Sbc) {
        state.a = subtract(state, state.a, operand, operation == Sbc ? carry_in(state) : 0);
    } else if constexpr (operation == And) {
        state.a &= operand;
        set_flags(state, logic_flags[state.a] | flag::half_carry);
    } else if constexpr (operation == Xor) {
        state.a ^= operand;
        set_flags(state, logic_flags[state.a]);
    } else if constexpr (operation == Or) {
        state.a |= operand;
        set_flags(state, logic_flags[state.a]);
    } else {
        subtract(state, state.a, operand, 0);
        set_flags(state, (state.f & ~flag::xy) | (operand & flag::xy));
    }
}

// INC or DEC, which keep the carry.
template <int change>
u8 count(State& state, u8 value) {
    const u8 result = value + change;
    set_flags(state, carry_in(state) | (change > 0 ? increment_flags : decrement_flags)[result]);
    return result;
}

// ADD, ADC or SBC on pairs. The flags are those of the high bytes, but Z covers both.
template <Arithmetic operation>
u16 combine_words(State& state, u32 left, u32 right) {
    const u32 carry = operation == Arithmetic::Add ? 0 : carry_in(state);
    const u32 wide = operation == Arithmetic::Sbc ? left - right - carry : left + right + carry;
    const u16 result = wide;
    u8 flags = carry_flags((left ^ right ^ wide) >> 8) | (result >> 8 & (flag::sign | flag::xy)) |
               flag_if(result == 0, flag::zero) |
               flag_if(operation == Arithmetic::Sbc, flag::subtract);
    if constexpr (operation == Arithmetic::Add) {
        flags = (flags & ~flag::sign_zero_parity) | (state.f & flag::sign_zero_parity);
    }
    set_flags(state, flags);
    state.wz = left + 1;
    return result;
}

struct Shifted {
    u8 result;
    u8 carry;
};

template <Shift kind>
[[nodiscard]] Shifted shifted(const State& state, u8 value) {
    using enum Shift;
    u32 entering = kind == Sll ? 1 : 0;
    if constexpr (kind == Rlc || kind == Sra) {
        entering = value >> 7;
    } else if constexpr (kind == Rrc) {
        entering = value & 1;
    } else if constexpr (kind == Rl || kind == Rr) {
        entering = carry_in(state);
    }
    if constexpr (kind == Rlc || kind == Rl || kind == Sla || kind == Sll) {
        return {static_cast<u8>(value << 1 | entering), bit<7>(value)};
    } else {
        return {static_cast<u8>(value >> 1 | entering << 7), bit<0>(value)};
    }
}

template <Shift kind>
u8 shift(State& state, u8 value) {
    const auto [result, carry] = shifted<kind>(state, value);
    set_flags(state, logic_flags[result] | carry);
    return result;
}

// RLCA, RRCA, RLA and RRA, which keep S, Z and P/V.
template <Shift kind>
void rotate_accumulator(State& state) {
    const auto [result, carry] = shifted<kind>(state, state.a);
    state.a = result;
    set_flags(state, (state.f & flag::sign_zero_parity) | (result & flag::xy) | carry);
}

template <unsigned index>
void test_bit(State& state, u8 value, u8 xy_source) {
    const u8 tested = value & 1U << index;
    set_flags(state, (logic_flags[tested] & flag::sign_zero_parity) | (xy_source & flag::xy) |
                         flag::half_carry | carry_in(state));
}

inline void decimal_adjust(State& state) {
    const u8 before = state.a;
    const bool units_over = (state.f & flag::half_carry) != 0 || before % 16 > 9;
    const bool tens_over = (state.f & flag::carry) != 0 || before > 0x99;
    const int correction = (units_over ? 0x06 : 0) | (tens_over ? 0x60 : 0);
    const u8 subtracting = state.f & flag::subtract;
    state.a = subtracting != 0 ? before - correction : before + correction;
    set_flags(state, logic_flags[state.a] | ((before ^ state.a) & flag::half_carry) | subtracting |
                         flag_if(tens_over, flag::carry));
}

inline void complement_accumulator(State& state) {
    state.a = ~state.a;
    set_flags(state, (state.f & (flag::sign_zero_parity | flag::carry)) | (state.a & flag::xy) |
                         flag::half_carry | flag::subtract);
}

// SCF and CCF. X and Y come from A, ORed with their old values unless the last instruction
// computed those.
inline void change_carry(State& state, u8 last_q, u8 carry_and_half_carry) {
    set_flags(state, (state.f & flag::sign_zero_parity) |
                         (((state.f ^ last_q) | state.a) & flag::xy) | carry_and_half_carry);
}

}  // namespace scarab::z80

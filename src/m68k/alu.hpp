// Arithmetic and its condition codes. Operands come truncated to their size.
#pragma once

#include "m68k/opcode.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

template <Size size>
void set_sign_and_zero(Flags& flags, u32 result) {
    flags.zero = truncate<size>(result) == 0;
    flags.negative = is_negative<size>(result);
}

template <Size size>
void set_logic_flags(Flags& flags, u32 result) {
    flags.carry = false;
    flags.overflow = false;
    set_sign_and_zero<size>(flags, result);
}

// Z can only be cleared, so that it ends up describing a number of many words.
template <Size size>
void set_chained_flags(Flags& flags, u32 result, bool carry, bool overflow) {
    flags.extend = flags.carry = carry;
    flags.overflow = overflow;
    flags.zero &= truncate<size>(result) == 0;
    flags.negative = is_negative<size>(result);
}

template <Size size>
[[nodiscard]] constexpr bool sum_overflows(u32 target, u32 source, u32 sum) {
    return is_negative<size>((target ^ sum) & (source ^ sum));
}

template <Size size>
[[nodiscard]] constexpr bool difference_overflows(u32 target, u32 source, u32 difference) {
    return is_negative<size>((target ^ source) & (target ^ difference));
}

enum class Alu : u8 { Add, Sub, Cmp, And, Or, Eor, Addx, Subx, Abcd, Sbcd };

// The chip works in binary and then corrects each digit; V shows the correction changing bit 7.
inline u32 add_decimal(Flags& flags, u32 target, u32 source) {
    const u32 binary = target + source + flags.extend;
    const bool digit_carry = (target & 0xF) + (source & 0xF) + flags.extend > 9;
    const bool carry = binary > 0x99;
    const u32 result = binary + (digit_carry ? 0x06 : 0) + (carry ? 0x60 : 0);
    set_chained_flags<Size::Byte>(flags, result, carry, bit<7>(~binary & result));
    return result;
}

inline u32 subtract_decimal(Flags& flags, u32 target, u32 source) {
    const u32 binary = target - source - flags.extend;
    const bool digit_borrow = (target & 0xF) < (source & 0xF) + flags.extend;
    const bool borrow = target < source + flags.extend;
    const u32 result = binary - (digit_borrow ? 0x06 : 0) - (borrow ? 0x60 : 0);
    set_chained_flags<Size::Byte>(flags, result, borrow || bit<7>(~binary & result),
                                  bit<7>(binary & ~result));
    return result;
}

template <Alu alu>
[[nodiscard]] constexpr u32 combine_bits(u32 left, u32 right) {
    static_assert(alu == Alu::And || alu == Alu::Or || alu == Alu::Eor);
    return alu == Alu::And ? left & right : alu == Alu::Or ? left | right : left ^ right;
}

// The result may have stray bits above its size.
template <Alu alu, Size size>
u32 compute(Flags& flags, u32 target, u32 source) {
    if constexpr (alu == Alu::Add) {
        const u32 result = truncate<size>(target + source);
        flags.extend = flags.carry = result < source;
        flags.overflow = sum_overflows<size>(target, source, result);
        set_sign_and_zero<size>(flags, result);
        return result;
    } else if constexpr (alu == Alu::Sub || alu == Alu::Cmp) {
        const u32 result = target - source;
        flags.carry = target < source;
        if constexpr (alu == Alu::Sub) {
            flags.extend = flags.carry;
        }
        flags.overflow = difference_overflows<size>(target, source, result);
        set_sign_and_zero<size>(flags, result);
        return result;
    } else if constexpr (alu == Alu::Addx) {
        const u64 sum = u64{target} + source + flags.extend;
        const auto result = static_cast<u32>(sum);
        set_chained_flags<size>(flags, result, (sum >> bits_in<size>) != 0,
                                sum_overflows<size>(target, source, result));
        return result;
    } else if constexpr (alu == Alu::Subx) {
        const u32 result = target - source - flags.extend;
        set_chained_flags<size>(flags, result, target < u64{source} + flags.extend,
                                difference_overflows<size>(target, source, result));
        return result;
    } else if constexpr (alu == Alu::Abcd) {
        return add_decimal(flags, target, source);
    } else if constexpr (alu == Alu::Sbcd) {
        return subtract_decimal(flags, target, source);
    } else {
        const u32 result = combine_bits<alu>(target, source);
        set_logic_flags<size>(flags, result);
        return result;
    }
}

[[nodiscard]] constexpr bool holds(Condition condition, const Flags& flags) {
    const bool lower_or_same = flags.carry | flags.zero;
    const bool less = flags.negative != flags.overflow;
    const bool less_or_equal = less | flags.zero;
    switch (condition) {
        case Condition::True: return true;
        case Condition::False: return false;
        case Condition::Higher: return !lower_or_same;
        case Condition::LowerOrSame: return lower_or_same;
        case Condition::CarryClear: return !flags.carry;
        case Condition::CarrySet: return flags.carry;
        case Condition::NotEqual: return !flags.zero;
        case Condition::Equal: return flags.zero;
        case Condition::OverflowClear: return !flags.overflow;
        case Condition::OverflowSet: return flags.overflow;
        case Condition::Plus: return !flags.negative;
        case Condition::Minus: return flags.negative;
        case Condition::GreaterOrEqual: return !less;
        case Condition::Less: return less;
        case Condition::Greater: return !less_or_equal;
        case Condition::LessOrEqual: return less_or_equal;
    }
    return false;
}

}  // namespace scarab::m68k

// The bits of F, and tables of those that depend on a result alone.
#pragma once

#include <array>
#include <bit>

#include "z80/state.hpp"

namespace scarab::z80 {

namespace flag {

inline constexpr u8 carry = 0x01;
inline constexpr u8 subtract = 0x02;
inline constexpr u8 parity = 0x04;
inline constexpr u8 overflow = parity;
inline constexpr u8 x = 0x08;  // X and Y copy bits 3 and 5 of some value, most often the result
inline constexpr u8 half_carry = 0x10;
inline constexpr u8 y = 0x20;
inline constexpr u8 zero = 0x40;
inline constexpr u8 sign = 0x80;

inline constexpr u8 xy = x | y;
inline constexpr u8 sign_zero_parity = sign | zero | parity;

}  // namespace flag

[[nodiscard]] constexpr u8 flag_if(bool condition, u8 mask) {
    return condition ? mask : 0;
}

using FlagTable = std::array<u8, 256>;

consteval FlagTable make_flag_table(auto more_flags) {
    FlagTable table{};
    for (unsigned result = 0; result < table.size(); ++result) {
        table[result] = (result & (flag::sign | flag::xy)) | flag_if(result == 0, flag::zero) |
                        more_flags(result);
    }
    return table;
}

// S, Z, X and Y. The other tables add to these.
inline constexpr FlagTable result_flags = make_flag_table([](u8) { return 0; });

inline constexpr FlagTable logic_flags = make_flag_table(
    [](u8 result) { return flag_if(std::popcount(result) % 2 == 0, flag::parity); });

inline constexpr FlagTable increment_flags = make_flag_table([](u8 result) {
    return flag_if(result % 16 == 0, flag::half_carry) | flag_if(result == 0x80, flag::overflow);
});

inline constexpr FlagTable decrement_flags = make_flag_table([](u8 result) {
    return flag_if(result % 16 == 15, flag::half_carry) | flag_if(result == 0x7F, flag::overflow) |
           flag::subtract;
});

// For flags that an instruction computes. POP AF and EX AF,AF' only move F, and leave Q at 0.
inline void set_flags(State& state, u8 flags) {
    state.f = state.q = flags;
}

// In opcode order: NZ, Z, NC, C, PO, PE, P, M.
template <unsigned condition>
[[nodiscard]] bool holds(const State& state) {
    constexpr u8 tested =
        std::array{flag::zero, flag::carry, flag::parity, flag::sign}[condition / 2];
    return ((state.f & tested) != 0) == bit<0>(condition);
}

}  // namespace scarab::z80

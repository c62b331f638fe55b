// The fields of an instruction's first word.
#pragma once

#include <type_traits>

#include "base/integers.hpp"

namespace scarab::m68k {

enum class Size : u8 { Byte, Word, Long };
inline constexpr unsigned size_count = 3;

template <Size size>
using Unsigned =
    std::conditional_t<size == Size::Byte, u8, std::conditional_t<size == Size::Word, u16, u32>>;
template <Size size>
using Signed = std::make_signed_t<Unsigned<size>>;

template <Size size>
inline constexpr u32 bytes_in = sizeof(Unsigned<size>);
template <Size size>
inline constexpr u32 bits_in = 8 * bytes_in<size>;

template <Size size>
[[nodiscard]] constexpr u32 truncate(u32 value) {
    return static_cast<Unsigned<size>>(value);
}

template <Size size>
[[nodiscard]] constexpr u32 sign_extend(u32 value) {
    return static_cast<u32>(s32{static_cast<Signed<size>>(value)});
}

template <Size size>
[[nodiscard]] constexpr bool is_negative(u32 value) {
    return static_cast<Signed<size>>(value) < 0;
}

// In the order of their encodings: modes 0 to 6, then mode 7 with registers 0 to 4.
enum class Mode : u8 {
    DataRegister,     // Dn
    AddressRegister,  // An
    Indirect,         // (An)
    PostIncrement,    // (An)+
    PreDecrement,     // -(An)
    Displaced,        // d16(An)
    Indexed,          // d8(An,Xn)
    AbsoluteShort,    // addr.w
    AbsoluteLong,     // addr.l
    PcDisplaced,      // d16(PC)
    PcIndexed,        // d8(PC,Xn)
    Immediate,        // #value
    Invalid,
};
inline constexpr unsigned mode_count = static_cast<unsigned>(Mode::Invalid);

[[nodiscard]] constexpr Mode mode_from(u32 mode_field, u32 register_field) {
    const u32 index = mode_field < 7 ? mode_field : 7 + register_field;
    return index < mode_count ? static_cast<Mode>(index) : Mode::Invalid;
}

[[nodiscard]] constexpr bool is_register(Mode mode) {
    return mode == Mode::DataRegister || mode == Mode::AddressRegister;
}

[[nodiscard]] constexpr bool is_memory(Mode mode) {
    return !is_register(mode) && mode != Mode::Immediate;
}

[[nodiscard]] constexpr bool is_absolute(Mode mode) {
    return mode == Mode::AbsoluteShort || mode == Mode::AbsoluteLong;
}

[[nodiscard]] constexpr bool is_indexed(Mode mode) {
    return mode == Mode::Indexed || mode == Mode::PcIndexed;
}

[[nodiscard]] constexpr bool is_pc_relative(Mode mode) {
    return mode == Mode::PcDisplaced || mode == Mode::PcIndexed;
}

// Bits 11-8 of Bcc, DBcc and Scc.
enum class Condition : u8 {
    True,
    False,
    Higher,
    LowerOrSame,
    CarryClear,
    CarrySet,
    NotEqual,
    Equal,
    OverflowClear,
    OverflowSet,
    Plus,
    Minus,
    GreaterOrEqual,
    Less,
    Greater,
    LessOrEqual,
};
inline constexpr unsigned condition_count = 16;

struct Opcode {
    u32 word;

    // The effective address in bits 5-0.
    [[nodiscard]] constexpr Mode ea_mode() const {
        return mode_from(bits<5, 3>(word), ea_register());
    }
    [[nodiscard]] constexpr u32 ea_register() const { return bits<2, 0>(word); }

    // The other operand's register, which for MOVE has a mode too.
    [[nodiscard]] constexpr u32 upper_register() const { return bits<11, 9>(word); }
    [[nodiscard]] constexpr Mode move_destination() const {
        return mode_from(bits<8, 6>(word), upper_register());
    }

    // The constant of ADDQ, SUBQ and shifts, where 0 means 8.
    [[nodiscard]] constexpr u32 quick_value() const { return ((upper_register() - 1) & 7) + 1; }
};

}  // namespace scarab::m68k

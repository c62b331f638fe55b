// Which opcodes the 68000 has. No two rows share one, and any word without a row traps.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "m68k/opcode.hpp"

namespace scarab::m68k {

// clang-format off
enum class Operation : u8 {
    Move, Movea, Moveq, MovemToMemory, MovemToRegisters, MovepToMemory, MovepToRegister,
    Lea, Pea, ExgData, ExgAddress, ExgMixed, Swap, Ext, Link, Unlk,
    AddToRegister, AddToMemory, Adda, Addi, Addq, AddxRegister, AddxMemory,
    SubToRegister, SubToMemory, Suba, Subi, Subq, SubxRegister, SubxMemory,
    AndToRegister, AndToMemory, Andi, OrToRegister, OrToMemory, Ori, Eor, Eori,
    Cmp, Cmpa, Cmpi, Cmpm, AbcdRegister, AbcdMemory, SbcdRegister, SbcdMemory,
    Clr, Neg, Negx, Not, Nbcd, Tst, Tas, Scc, Mulu, Muls, Divu, Divs,
    ShiftByConstant, ShiftByRegister, ShiftMemory,
    BtstByRegister, BchgByRegister, BclrByRegister, BsetByRegister,
    BtstByConstant, BchgByConstant, BclrByConstant, BsetByConstant,
    Bcc, Bsr, Dbcc, Jmp, Jsr, Rts, Rtr, Rte, Nop,
    MoveFromSr, MoveToSr, MoveToCcr, MoveFromUsp, MoveToUsp,
    AndiToCcr, EoriToCcr, OriToCcr, AndiToSr, EoriToSr, OriToSr,
    Trap, Trapv, Chk, Stop, Reset, LineA, LineF,
};
// clang-format on

// The words whose `fixed` bits equal `value`.
struct Pattern {
    u32 fixed = 0;
    u32 value = 0;

    constexpr Pattern() = default;
    constexpr Pattern(u32 fixed_bits, u32 their_value) : fixed{fixed_bits}, value{their_value} {}

    // From sixteen digits, of which all but 0 and 1 are free. Spaces are ignored.
    constexpr Pattern(const char* text) {
        for (const char digit : std::string_view{text}) {
            if (digit != ' ') {
                fixed = fixed << 1 | u32{digit == '0' || digit == '1'};
                value = value << 1 | u32{digit == '1'};
            }
        }
    }
};

struct ModeSet {
    u32 members = 0;

    constexpr ModeSet() = default;
    constexpr ModeSet(Mode mode) : members{1U << static_cast<u32>(mode)} {}

    [[nodiscard]] constexpr bool empty() const { return members == 0; }
    [[nodiscard]] constexpr bool has(Mode mode) const {
        return (members & ModeSet{mode}.members) != 0;
    }
};

constexpr ModeSet operator|(ModeSet left, ModeSet right) {
    left.members |= right.members;
    return left;
}

// Motorola's classes of addressing modes.
namespace modes {
inline constexpr ModeSet control_alterable = ModeSet{Mode::Indirect} | Mode::Displaced |
                                             Mode::Indexed | Mode::AbsoluteShort |
                                             Mode::AbsoluteLong;
inline constexpr ModeSet pc_relative = ModeSet{Mode::PcDisplaced} | Mode::PcIndexed;
inline constexpr ModeSet control = control_alterable | pc_relative;
inline constexpr ModeSet memory_alterable =
    control_alterable | Mode::PostIncrement | Mode::PreDecrement;
inline constexpr ModeSet data_alterable = memory_alterable | Mode::DataRegister;
inline constexpr ModeSet alterable = data_alterable | Mode::AddressRegister;
inline constexpr ModeSet data = data_alterable | pc_relative | Mode::Immediate;
inline constexpr ModeSet all = data | Mode::AddressRegister;
}  // namespace modes

// What a handler is specialised on.
struct Form {
    Size size;
    Mode mode;  // DataRegister where there is no effective address
};

struct Encoding {
    Operation operation;
    Pattern pattern;
    std::optional<Size> size = Size::Word;  // nothing where bits 7-6 give it
    ModeSet modes = {};                     // for bits 5-0, where they are an effective address
    ModeSet destinations = {};              // for bits 11-6 of MOVE

    [[nodiscard]] constexpr bool has(Form form) const {
        const bool size_fits = size ? form.size == *size : form.size <= Size::Long;
        const bool mode_fits =
            modes.empty() ? form.mode == Mode::DataRegister : modes.has(form.mode);
        // An address register has no byte to address.
        return size_fits && mode_fits &&
               !(form.size == Size::Byte && form.mode == Mode::AddressRegister);
    }

    // For a word that matches the pattern: its form, or nothing if its fields rule it out.
    [[nodiscard]] constexpr std::optional<Form> decode(Opcode opcode) const {
        const Form form{size.value_or(static_cast<Size>(bits<7, 6>(opcode.word))),
                        modes.empty() ? Mode::DataRegister : opcode.ea_mode()};
        if (has(form) && (destinations.empty() || destinations.has(opcode.move_destination()))) {
            return form;
        }
        return std::nullopt;
    }
};

// e: effective address, s: size, r: register, c: condition, n: number, d: destination, k: kind.
inline constexpr auto encodings = [] {
    using enum Operation;
    using enum Size;
    using namespace modes;
    constexpr std::optional<Size> sized;
    // clang-format off
    return std::to_array<Encoding>({
        {Ori,              "0000 0000 ssee eeee", sized, data_alterable},
        {Andi,             "0000 0010 ssee eeee", sized, data_alterable},
        {Subi,             "0000 0100 ssee eeee", sized, data_alterable},
        {Addi,             "0000 0110 ssee eeee", sized, data_alterable},
        {Eori,             "0000 1010 ssee eeee", sized, data_alterable},
        {Cmpi,             "0000 1100 ssee eeee", sized, data_alterable},
        {OriToCcr,         "0000 0000 0011 1100"},
        {OriToSr,          "0000 0000 0111 1100"},
        {AndiToCcr,        "0000 0010 0011 1100"},
        {AndiToSr,         "0000 0010 0111 1100"},
        {EoriToCcr,        "0000 1010 0011 1100"},
        {EoriToSr,         "0000 1010 0111 1100"},
        {BtstByConstant,   "0000 1000 00ee eeee", Byte,  data_alterable | pc_relative},
        {BchgByConstant,   "0000 1000 01ee eeee", Byte,  data_alterable},
        {BclrByConstant,   "0000 1000 10ee eeee", Byte,  data_alterable},
        {BsetByConstant,   "0000 1000 11ee eeee", Byte,  data_alterable},
        {BtstByRegister,   "0000 rrr1 00ee eeee", Byte,  data},
        {BchgByRegister,   "0000 rrr1 01ee eeee", Byte,  data_alterable},
        {BclrByRegister,   "0000 rrr1 10ee eeee", Byte,  data_alterable},
        {BsetByRegister,   "0000 rrr1 11ee eeee", Byte,  data_alterable},
        {MovepToRegister,  "0000 rrr1 0000 1rrr", Word},
        {MovepToRegister,  "0000 rrr1 0100 1rrr", Long},
        {MovepToMemory,    "0000 rrr1 1000 1rrr", Word},
        {MovepToMemory,    "0000 rrr1 1100 1rrr", Long},

        {Move,             "0001 dddd ddee eeee", Byte,  all, data_alterable},
        {Move,             "0010 dddd ddee eeee", Long,  all, data_alterable},
        {Move,             "0011 dddd ddee eeee", Word,  all, data_alterable},
        {Movea,            "0010 rrr0 01ee eeee", Long,  all},
        {Movea,            "0011 rrr0 01ee eeee", Word,  all},

        {Negx,             "0100 0000 ssee eeee", sized, data_alterable},
        {Clr,              "0100 0010 ssee eeee", sized, data_alterable},
        {Neg,              "0100 0100 ssee eeee", sized, data_alterable},
        {Not,              "0100 0110 ssee eeee", sized, data_alterable},
        {Tst,              "0100 1010 ssee eeee", sized, data_alterable},
        {MoveFromSr,       "0100 0000 11ee eeee", Word,  data_alterable},
        {MoveToCcr,        "0100 0100 11ee eeee", Word,  data},
        {MoveToSr,         "0100 0110 11ee eeee", Word,  data},
        {Tas,              "0100 1010 11ee eeee", Byte,  data_alterable},
        {Nbcd,             "0100 1000 00ee eeee", Byte,  data_alterable},
        {Swap,             "0100 1000 0100 0rrr"},
        {Pea,              "0100 1000 01ee eeee", Long,  control},
        {Ext,              "0100 1000 1000 0rrr", Word},
        {Ext,              "0100 1000 1100 0rrr", Long},
        {MovemToMemory,    "0100 1000 10ee eeee", Word,  control_alterable | Mode::PreDecrement},
        {MovemToMemory,    "0100 1000 11ee eeee", Long,  control_alterable | Mode::PreDecrement},
        {MovemToRegisters, "0100 1100 10ee eeee", Word,  control | Mode::PostIncrement},
        {MovemToRegisters, "0100 1100 11ee eeee", Long,  control | Mode::PostIncrement},
        {Trap,             "0100 1110 0100 nnnn"},
        {Link,             "0100 1110 0101 0rrr"},
        {Unlk,             "0100 1110 0101 1rrr"},
        {MoveToUsp,        "0100 1110 0110 0rrr"},
        {MoveFromUsp,      "0100 1110 0110 1rrr"},
        {Reset,            "0100 1110 0111 0000"},
        {Nop,              "0100 1110 0111 0001"},
        {Stop,             "0100 1110 0111 0010"},
        {Rte,              "0100 1110 0111 0011"},
        {Rts,              "0100 1110 0111 0101"},
        {Trapv,            "0100 1110 0111 0110"},
        {Rtr,              "0100 1110 0111 0111"},
        {Jsr,              "0100 1110 10ee eeee", Long,  control},
        {Jmp,              "0100 1110 11ee eeee", Long,  control},
        {Chk,              "0100 rrr1 10ee eeee", Word,  data},
        {Lea,              "0100 rrr1 11ee eeee", Long,  control},

        {Addq,             "0101 nnn0 ssee eeee", sized, alterable},
        {Subq,             "0101 nnn1 ssee eeee", sized, alterable},
        {Scc,              "0101 cccc 11ee eeee", Byte,  data_alterable},
        {Dbcc,             "0101 cccc 1100 1rrr"},

        {Bcc,              "0110 0000 nnnn nnnn"},  // BRA
        {Bsr,              "0110 0001 nnnn nnnn"},  // in the place of the condition "false"
        {Bcc,              "0110 001c nnnn nnnn"},
        {Bcc,              "0110 01cc nnnn nnnn"},
        {Bcc,              "0110 1ccc nnnn nnnn"},
        {Moveq,            "0111 rrr0 nnnn nnnn"},

        {OrToRegister,     "1000 rrr0 ssee eeee", sized, data},
        {OrToMemory,       "1000 rrr1 ssee eeee", sized, memory_alterable},
        {Divu,             "1000 rrr0 11ee eeee", Word,  data},
        {Divs,             "1000 rrr1 11ee eeee", Word,  data},
        {SbcdRegister,     "1000 rrr1 0000 0rrr", Byte},
        {SbcdMemory,       "1000 rrr1 0000 1rrr", Byte},

        {SubToRegister,    "1001 rrr0 ssee eeee", sized, all},
        {SubToMemory,      "1001 rrr1 ssee eeee", sized, memory_alterable},
        {Suba,             "1001 rrr0 11ee eeee", Word,  all},
        {Suba,             "1001 rrr1 11ee eeee", Long,  all},
        {SubxRegister,     "1001 rrr1 ss00 0rrr", sized},
        {SubxMemory,       "1001 rrr1 ss00 1rrr", sized},

        {LineA,            "1010 nnnn nnnn nnnn"},

        {Cmp,              "1011 rrr0 ssee eeee", sized, all},
        {Eor,              "1011 rrr1 ssee eeee", sized, data_alterable},
        {Cmpa,             "1011 rrr0 11ee eeee", Word,  all},
        {Cmpa,             "1011 rrr1 11ee eeee", Long,  all},
        {Cmpm,             "1011 rrr1 ss00 1rrr", sized},

        {AndToRegister,    "1100 rrr0 ssee eeee", sized, data},
        {AndToMemory,      "1100 rrr1 ssee eeee", sized, memory_alterable},
        {Mulu,             "1100 rrr0 11ee eeee", Word,  data},
        {Muls,             "1100 rrr1 11ee eeee", Word,  data},
        {AbcdRegister,     "1100 rrr1 0000 0rrr", Byte},
        {AbcdMemory,       "1100 rrr1 0000 1rrr", Byte},
        {ExgData,          "1100 rrr1 0100 0rrr"},
        {ExgAddress,       "1100 rrr1 0100 1rrr"},
        {ExgMixed,         "1100 rrr1 1000 1rrr"},

        {AddToRegister,    "1101 rrr0 ssee eeee", sized, all},
        {AddToMemory,      "1101 rrr1 ssee eeee", sized, memory_alterable},
        {Adda,             "1101 rrr0 11ee eeee", Word,  all},
        {Adda,             "1101 rrr1 11ee eeee", Long,  all},
        {AddxRegister,     "1101 rrr1 ss00 0rrr", sized},
        {AddxMemory,       "1101 rrr1 ss00 1rrr", sized},

        {ShiftByConstant,  "1110 nnnk ss0k krrr", sized},
        {ShiftByRegister,  "1110 rrrk ss1k krrr", sized},
        {ShiftMemory,      "1110 0kkk 11ee eeee", Word,  memory_alterable},

        {LineF,            "1111 nnnn nnnn nnnn"},
    });
    // clang-format on
}();

}  // namespace scarab::m68k

// How each of the Z80's opcodes is written.
#pragma once

#include <array>
#include <string_view>

#include "base/disassembly.hpp"

namespace scarab::z80 {

// Lower case stands for itself. Upper case is filled in:
//   R, S     the register or (HL) that the opcode's row, or its column, names
//   P, Q     the pair that the row names, the last being SP or AF
//   HL       that pair, or the index register after a prefix
//   N, NN    a byte or a word that follows; (N) is a port
//   (NN), (BC), (DE), (HL), (SP)   memory
//   C, J     the condition in the row, or in its two lower bits
//   T, E, V, (T)   a target: absolute, relative, a restart, or in HL
//   B, M     the row as a bit number or an interrupt mode
struct Syntax {
    std::string_view pattern;   // the opcode in octal, with '.' for any digit, 'e' even and 'o' odd
    std::string_view mnemonic;  // or eight of them, one for each row
    std::string_view operands = {};
    Flow flow = Flow::Next;
    std::string_view unwritten_operands = {};
};

// In each table the first row that fits counts.
// clang-format off
inline constexpr auto main_syntax = std::to_array<Syntax>({
    {"000", "nop"},
    {"010", "ex",   "af,af'"},
    {"020", "djnz", "E",   Flow::Jump},
    {"030", "jr",   "E",   Flow::Jump},
    {"0.0", "jr",   "J,E", Flow::Jump},
    {"0e1", "ld",   "P,NN"},
    {"0o1", "add",  "HL,P"},
    {"002", "ld",   "(BC),a"},
    {"012", "ld",   "a,(BC)"},
    {"022", "ld",   "(DE),a"},
    {"032", "ld",   "a,(DE)"},
    {"042", "ld",   "(NN),HL"},
    {"052", "ld",   "HL,(NN)"},
    {"062", "ld",   "(NN),a"},
    {"072", "ld",   "a,(NN)"},
    {"0e3", "inc",  "P"},
    {"0o3", "dec",  "P"},
    {"0.4", "inc",  "R"},
    {"0.5", "dec",  "R"},
    {"0.6", "ld",   "R,N"},
    {"0.7", "rlca rrca rla rra daa cpl scf ccf"},

    {"166", "halt"},
    {"1..", "ld",   "R,S"},

    {"20.", "add",  "a,S"},
    {"21.", "adc",  "a,S"},
    {"22.", "sub",  "S"},
    {"23.", "sbc",  "a,S"},
    {"24.", "and",  "S"},
    {"25.", "xor",  "S"},
    {"26.", "or",   "S"},
    {"27.", "cp",   "S"},

    {"3.0", "ret",  "C",   Flow::Return},
    {"3e1", "pop",  "Q"},
    {"311", "ret",  "",    Flow::Return},
    {"331", "exx"},
    {"351", "jp",   "(T)", Flow::Jump},
    {"371", "ld",   "sp,HL"},
    {"3.2", "jp",   "C,T", Flow::Jump},
    {"303", "jp",   "T",   Flow::Jump},
    {"323", "out",  "(N),a"},
    {"333", "in",   "a,(N)"},
    {"343", "ex",   "(SP),HL"},
    {"353", "ex",   "de,hl"},
    {"363", "di"},
    {"373", "ei"},
    {"3.4", "call", "C,T", Flow::Call},
    {"3e5", "push", "Q"},
    {"315", "call", "T",   Flow::Call},
    {"306", "add",  "a,N"},
    {"316", "adc",  "a,N"},
    {"326", "sub",  "N"},
    {"336", "sbc",  "a,N"},
    {"346", "and",  "N"},
    {"356", "xor",  "N"},
    {"366", "or",   "N"},
    {"376", "cp",   "N"},
    {"3.7", "rst",  "V",   Flow::Call},
});

// After $CB
inline constexpr auto bit_syntax = std::to_array<Syntax>({
    {"0..", "rlc rrc rl rr sla sra sll srl", "S"},
    {"1..", "bit", "B,S"},
    {"2..", "res", "B,S"},
    {"3..", "set", "B,S"},
});

// After an index prefix, $CB and a displacement. The column names a register to copy the result to.
inline constexpr auto indexed_bit_syntax = std::to_array<Syntax>({
    {"0.6", "rlc rrc rl rr sla sra sll srl", "(HL)"},
    {"0..", "rlc rrc rl rr sla sra sll srl", "(HL),S"},
    {"1..", "bit", "B,(HL)"},
    {"2.6", "res", "B,(HL)"},
    {"2..", "res", "B,(HL),S"},
    {"3.6", "set", "B,(HL)"},
    {"3..", "set", "B,(HL),S"},
});

// After $ED
inline constexpr auto extended_syntax = std::to_array<Syntax>({
    {"160", "in",   "f,(c)"},
    {"1.0", "in",   "R,(c)"},
    {"161", "out",  "(c),0"},
    {"1.1", "out",  "(c),R"},
    {"1e2", "sbc",  "hl,P"},
    {"1o2", "adc",  "hl,P"},
    {"1e3", "ld",   "(NN),P"},
    {"1o3", "ld",   "P,(NN)"},
    {"1.4", "neg"},
    {"115", "reti", "", Flow::Return},
    {"1.5", "retn", "", Flow::Return},
    {"1.6", "im",   "M"},
    {"107", "ld",   "i,a"},
    {"117", "ld",   "r,a"},
    {"127", "ld",   "a,i"},
    {"137", "ld",   "a,r"},
    {"147", "rrd",  "", Flow::Next, "(HL)"},
    {"157", "rld",  "", Flow::Next, "(HL)"},
    {"240", "ldi",  "", Flow::Next, "(DE),(HL)"},
    {"250", "ldd",  "", Flow::Next, "(DE),(HL)"},
    {"260", "ldir", "", Flow::Next, "(DE),(HL)"},
    {"270", "lddr", "", Flow::Next, "(DE),(HL)"},
    {"241", "cpi",  "", Flow::Next, "(HL)"},
    {"251", "cpd",  "", Flow::Next, "(HL)"},
    {"261", "cpir", "", Flow::Next, "(HL)"},
    {"271", "cpdr", "", Flow::Next, "(HL)"},
    {"242", "ini",  "", Flow::Next, "(HL)"},
    {"252", "ind",  "", Flow::Next, "(HL)"},
    {"262", "inir", "", Flow::Next, "(HL)"},
    {"272", "indr", "", Flow::Next, "(HL)"},
    {"243", "outi", "", Flow::Next, "(HL)"},
    {"253", "outd", "", Flow::Next, "(HL)"},
    {"263", "otir", "", Flow::Next, "(HL)"},
    {"273", "otdr", "", Flow::Next, "(HL)"},
});
// clang-format on

}  // namespace scarab::z80

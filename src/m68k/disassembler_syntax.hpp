// How each of the 68000's operations is written.
#pragma once

#include "base/disassembly.hpp"
#include "m68k/encodings.hpp"

namespace scarab::m68k {

// "Upper" is the register in bits 11-9 of the opcode, "lower" the one in bits 2-0.
// clang-format off
enum class Field : u8 {
    None,
    Ea, EaAddress, EaTarget, MoveDestination,
    UpperData, UpperAddress, UpperIncrement, UpperDecrement,
    LowerData, LowerAddress, LowerIncrement, LowerDecrement, AlternateBytes,
    Immediate, Quick, SignedByte, SignedWord, CcrByte, BitNumber, TrapNumber,
    Branch, WordBranch, RegisterList, Ccr, Sr, Usp,
};
// clang-format on

struct Syntax {
    // '?' stands for the size, '*' for the condition and '<' for the kind of shift.
    std::string_view mnemonic;
    Field first = Field::None;
    Field second = Field::None;
    Flow flow = Flow::Next;
};

// Has no mnemonic for what only traps.
[[nodiscard]] constexpr Syntax syntax_of(Operation operation) {
    using enum Operation;
    using enum Field;
    // clang-format off
    switch (operation) {
        case Move:             return {"move.?",  Ea, MoveDestination};
        case Movea:            return {"movea.?", Ea, UpperAddress};
        case Moveq:            return {"moveq",   SignedByte, UpperData};
        case MovemToMemory:    return {"movem.?", RegisterList, Ea};
        case MovemToRegisters: return {"movem.?", Ea, RegisterList};
        case MovepToMemory:    return {"movep.?", UpperData, AlternateBytes};
        case MovepToRegister:  return {"movep.?", AlternateBytes, UpperData};
        case Lea:              return {"lea",     EaAddress, UpperAddress};
        case Pea:              return {"pea",     EaAddress};
        case ExgData:          return {"exg",     UpperData, LowerData};
        case ExgAddress:       return {"exg",     UpperAddress, LowerAddress};
        case ExgMixed:         return {"exg",     UpperData, LowerAddress};
        case Swap:             return {"swap",    LowerData};
        case Ext:              return {"ext.?",   LowerData};
        case Link:             return {"link",    LowerAddress, SignedWord};
        case Unlk:             return {"unlk",    LowerAddress};

        case AddToRegister:    return {"add.?",   Ea, UpperData};
        case AddToMemory:      return {"add.?",   UpperData, Ea};
        case Adda:             return {"adda.?",  Ea, UpperAddress};
        case Addi:             return {"addi.?",  Immediate, Ea};
        case Addq:             return {"addq.?",  Quick, Ea};
        case AddxRegister:     return {"addx.?",  LowerData, UpperData};
        case AddxMemory:       return {"addx.?",  LowerDecrement, UpperDecrement};
        case SubToRegister:    return {"sub.?",   Ea, UpperData};
        case SubToMemory:      return {"sub.?",   UpperData, Ea};
        case Suba:             return {"suba.?",  Ea, UpperAddress};
        case Subi:             return {"subi.?",  Immediate, Ea};
        case Subq:             return {"subq.?",  Quick, Ea};
        case SubxRegister:     return {"subx.?",  LowerData, UpperData};
        case SubxMemory:       return {"subx.?",  LowerDecrement, UpperDecrement};
        case AndToRegister:    return {"and.?",   Ea, UpperData};
        case AndToMemory:      return {"and.?",   UpperData, Ea};
        case Andi:             return {"andi.?",  Immediate, Ea};
        case OrToRegister:     return {"or.?",    Ea, UpperData};
        case OrToMemory:       return {"or.?",    UpperData, Ea};
        case Ori:              return {"ori.?",   Immediate, Ea};
        case Eor:              return {"eor.?",   UpperData, Ea};
        case Eori:             return {"eori.?",  Immediate, Ea};
        case Cmp:              return {"cmp.?",   Ea, UpperData};
        case Cmpa:             return {"cmpa.?",  Ea, UpperAddress};
        case Cmpi:             return {"cmpi.?",  Immediate, Ea};
        case Cmpm:             return {"cmpm.?",  LowerIncrement, UpperIncrement};
        case AbcdRegister:     return {"abcd",    LowerData, UpperData};
        case AbcdMemory:       return {"abcd",    LowerDecrement, UpperDecrement};
        case SbcdRegister:     return {"sbcd",    LowerData, UpperData};
        case SbcdMemory:       return {"sbcd",    LowerDecrement, UpperDecrement};

        case Clr:              return {"clr.?",   Ea};
        case Neg:              return {"neg.?",   Ea};
        case Negx:             return {"negx.?",  Ea};
        case Not:              return {"not.?",   Ea};
        case Nbcd:             return {"nbcd",    Ea};
        case Tst:              return {"tst.?",   Ea};
        case Tas:              return {"tas",     Ea};
        case Scc:              return {"s*",      Ea};
        case Mulu:             return {"mulu.w",  Ea, UpperData};
        case Muls:             return {"muls.w",  Ea, UpperData};
        case Divu:             return {"divu.w",  Ea, UpperData};
        case Divs:             return {"divs.w",  Ea, UpperData};

        case ShiftByConstant:  return {"<.?",     Quick, LowerData};
        case ShiftByRegister:  return {"<.?",     UpperData, LowerData};
        case ShiftMemory:      return {"<.w",     Ea};
        case BtstByRegister:   return {"btst",    UpperData, Ea};
        case BchgByRegister:   return {"bchg",    UpperData, Ea};
        case BclrByRegister:   return {"bclr",    UpperData, Ea};
        case BsetByRegister:   return {"bset",    UpperData, Ea};
        case BtstByConstant:   return {"btst",    BitNumber, Ea};
        case BchgByConstant:   return {"bchg",    BitNumber, Ea};
        case BclrByConstant:   return {"bclr",    BitNumber, Ea};
        case BsetByConstant:   return {"bset",    BitNumber, Ea};

        case Bcc:              return {"b*.?",    Branch, None, Flow::Jump};
        case Bsr:              return {"bsr.?",   Branch, None, Flow::Call};
        case Dbcc:             return {"db*",     LowerData, WordBranch, Flow::Jump};
        case Jmp:              return {"jmp",     EaTarget, None, Flow::Jump};
        case Jsr:              return {"jsr",     EaTarget, None, Flow::Call};
        case Rts:              return {"rts",     None, None, Flow::Return};
        case Rtr:              return {"rtr",     None, None, Flow::Return};
        case Rte:              return {"rte",     None, None, Flow::Return};
        case Trap:             return {"trap",    TrapNumber, None, Flow::Call};
        case Trapv:            return {"trapv",   None, None, Flow::Call};
        case Chk:              return {"chk.w",   Ea, UpperData, Flow::Call};

        case MoveFromSr:       return {"move.w",  Sr, Ea};
        case MoveToSr:         return {"move.w",  Ea, Sr};
        case MoveToCcr:        return {"move.w",  Ea, Ccr};
        case MoveFromUsp:      return {"move.l",  Usp, LowerAddress};
        case MoveToUsp:        return {"move.l",  LowerAddress, Usp};
        case AndiToCcr:        return {"andi.b",  CcrByte, Ccr};
        case EoriToCcr:        return {"eori.b",  CcrByte, Ccr};
        case OriToCcr:         return {"ori.b",   CcrByte, Ccr};
        case AndiToSr:         return {"andi.w",  Immediate, Sr};
        case EoriToSr:         return {"eori.w",  Immediate, Sr};
        case OriToSr:          return {"ori.w",   Immediate, Sr};
        case Stop:             return {"stop",    Immediate};
        case Reset:            return {"reset"};
        case Nop:              return {"nop"};
        case LineA:
        case LineF:            break;
    }
    // clang-format on
    return {};
}

}  // namespace scarab::m68k

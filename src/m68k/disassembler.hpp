// 68000 instructions as text, in the Motorola syntax of SNASM68K and ASM68K.
#pragma once

#include "base/disassembly.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

// `registers` are those with which the instruction is about to run. `code` is asked about 24-bit
// addresses only, and targets and memory operands have 24 bits too.
//
// Memory operands come in the order of the text: one for all that MOVEM moves, one for each byte
// of MOVEP, and none for what an instruction pushes or pops without saying so.
// Any word that is no instruction, lines A and F included, is two bytes of data.
[[nodiscard]] Disassembly disassemble(const CodeView& code, u32 address,
                                      const State* registers = nullptr);

}  // namespace scarab::m68k

// Z80 instructions as text, in Zilog's syntax with `$` for hexadecimal.
#pragma once

#include "base/disassembly.hpp"
#include "z80/state.hpp"

namespace scarab::z80 {

// `registers` are those with which the instruction is about to run; while they hold a pending
// prefix, that instruction starts at `pc - 1`. `code` is asked about 16-bit addresses only.
//
// Memory operands include those of RLD, RRD and one round of a block instruction, but not what is
// pushed or popped. An index prefix belongs to the opcode behind it even where it changes nothing.
// One that another prefix cancels is data, and so are the gaps of the $ED table.
[[nodiscard]] Disassembly disassemble(const CodeView& code, u32 address,
                                      const State* registers = nullptr);

}  // namespace scarab::z80

// What an instruction is about to do, in words.
#pragma once

#include <string>

#include "debugger/inspector.hpp"

namespace scarab::debugger {

// For the instruction at PC, disassembled with the registers. `names_target` is true where its
// text already says where it jumps.
[[nodiscard]] std::string effects_of_next(const Inspector& inspector, Processor cpu,
                                          const Disassembly& instruction, bool names_target);

// What holds for an instruction whatever the registers are.
[[nodiscard]] std::string constant_effects(const Inspector& inspector, Processor cpu,
                                           const Disassembly& instruction);

}  // namespace scarab::debugger

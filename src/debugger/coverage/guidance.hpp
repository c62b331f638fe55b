// What the code/data log tells the 68000's disassembler. Without a log, it tells nothing.
#pragma once

#include "debugger/inspector.hpp"

namespace scarab::debugger::coverage {

// Of both bytes of a word. None near an edit, which may have made other instructions of them.
[[nodiscard]] u8 marks_of_word(const Inspector& inspector, u32 address);

// How many bytes are to be shown as data in place of this instruction, or 0.
[[nodiscard]] u32 data_in_place_of(const Inspector& inspector, const Disassembly& instruction);

// Where the instruction or the line of data starts that ends at `end`, if the log knows.
[[nodiscard]] std::optional<u32> known_line_before(const Inspector& inspector, u32 end);

}  // namespace scarab::debugger::coverage

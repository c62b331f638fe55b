// Which 68000 instructions an assembler would make other bytes of.
#pragma once

#include "base/disassembly.hpp"
#include "base/files.hpp"

namespace scarab::debugger::coverage {

// Of bytes that stand at `address`, with zeros after them and no names.
[[nodiscard]] Disassembly disassemble_bytes(std::span<const u8> bytes, u32 address);

// `bytes` are those of the instruction alone.
[[nodiscard]] bool assembles_back(const Disassembly& instruction, std::span<const u8> bytes);

}  // namespace scarab::debugger::coverage

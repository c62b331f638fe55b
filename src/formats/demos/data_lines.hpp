// Bytes as the `dc.b` lines of a 68000 assembler.
#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace scarab::demos {

// Decimal, or hex after $ or 0x, or binary after %.
[[nodiscard]] std::optional<u32> assembler_number(std::string_view text);

// For ASM68K. What is assembled after them starts at an even address.
[[nodiscard]] std::string data_lines(std::span<const u8> bytes, std::string_view comment);

// Numbers only; labels, comments and `even` are passed over. An error starts with "line N: ".
Result<Bytes> parse_data_lines(std::string_view text);

}  // namespace scarab::demos

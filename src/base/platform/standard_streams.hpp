#pragma once

#include <chrono>
#include <cstdio>
#include <optional>

namespace scarab::platform {

[[nodiscard]] bool is_terminal(std::FILE* stream);

enum class InputWait { Ready, TimedOut, Signalled };

// For a byte of standard input, or its end.
[[nodiscard]] InputWait wait_for_input(std::chrono::milliseconds patience);
// Past the C library's buffer, which a wait cannot see into. Nothing at the end.
[[nodiscard]] std::optional<char> read_input_byte();

}  // namespace scarab::platform

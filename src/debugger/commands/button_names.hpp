#pragma once

#include <array>
#include <string_view>

namespace scarab::debugger::commands {

// In the order of `Button`.
inline constexpr std::array<std::string_view, 12> button_names{
    "up", "down", "left", "right", "a", "b", "c", "start", "x", "y", "z", "mode"};

}  // namespace scarab::debugger::commands

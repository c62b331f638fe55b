// How much the user can note about one game. `BreakpointList` has the limit on breakpoints.
#pragma once

#include <cstddef>

namespace scarab::debugger {

inline constexpr std::size_t most_notes = 100'000;  // labels, and as many comments
inline constexpr std::size_t longest_comment = 1000;
inline constexpr std::size_t most_watches = 1000;
inline constexpr std::size_t most_symbol_files = 64;

}  // namespace scarab::debugger

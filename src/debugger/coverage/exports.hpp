// What is known of a ROM, for other tools. Names and comments stay text in each.
#pragma once

#include <string>

#include "debugger/session.hpp"

namespace scarab::debugger::coverage {

enum class OtherTool : u8 { Ghidra, Ida };

// Python that gives the labels, comments and ranges to a ROM that was loaded at address 0.
[[nodiscard]] std::string script_for(OtherTool tool, Session& session);

inline constexpr u32 longest_assembly = 4 << 20;

// Motorola syntax that assembles to the same bytes. Code is what ran and what that leads to; with
// `untouched_is_code`, also whatever else the game has not read.
Result<std::string> assembly_of(const Session& session, Location start, u32 length,
                                bool untouched_is_code);

}  // namespace scarab::debugger::coverage

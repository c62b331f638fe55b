// Rules about addresses that breakpoints, goals and edits share.
#pragma once

#include <string>

#include "debugger/breakpoints/breakpoint.hpp"
#include "debugger/inspector.hpp"

namespace scarab::debugger {

// Fails if it goes past the end of its space.
[[nodiscard]] Result<> check_range(const Machine& machine, Location start, u64 length);

// Fails unless so many bits hold it, with or without a sign.
[[nodiscard]] Result<> check_fits(s64 value, unsigned bits);

// The size of the variable that starts there, if that is known and small, or else one byte.
[[nodiscard]] u32 usual_length(Location start, const Inspector& inspector);

// The place as an address that follows its label through a rebuild.
[[nodiscard]] std::string lasting_address(Location where, const Inspector& inspector);

// Its label, if it has one of its own; or else its number.
[[nodiscard]] std::string typed_address(Location where, const Inspector& inspector);

[[nodiscard]] BreakpointSpec spec_at(Trigger trigger, Location where, const Inspector& inspector,
                                     u32 length = 0);

// Fails where no instruction can start.
[[nodiscard]] Result<Processor> executor_of(Location where);

// As a watchpoint is matched: without mirrors, but an address at which banks take turns stays what
// it is.
[[nodiscard]] Location watched_location(const Machine& machine, Location where);

// As execution is matched: without mirrors, but the Z80's window and an address at which banks take
// turns stay what they are.
[[nodiscard]] Location code_location(const Machine& machine, Location where);

}  // namespace scarab::debugger

// Variables as commands show them.
#pragma once

#include "debugger/commands/command.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::debugger::commands {

// Its number, or for a struct or an array its address; null if it has neither.
[[nodiscard]] Json value_json(const Variable& variable);

// With a line for each member or element, where one line would be long.
[[nodiscard]] Report variable_report(const Session& session, const Variable& variable);
[[nodiscard]] Report variables_report(std::span<const Variable> variables);

}  // namespace scarab::debugger::commands

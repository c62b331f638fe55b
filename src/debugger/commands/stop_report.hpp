#pragma once

#include "debugger/commands/command.hpp"

namespace scarab::debugger::commands {

// Why and where the game stands still, what it will do next, and the displayed expressions.
[[nodiscard]] Report stop_report(const Session& session);

// For a command that has put the game elsewhere, where it may be running on.
[[nodiscard]] Report restart_report(const Session& session);

// Each kept expression, numbered from 1, with its value.
[[nodiscard]] Report display_report(const Session& session);

}  // namespace scarab::debugger::commands

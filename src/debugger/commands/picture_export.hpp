#pragma once

#include "debugger/commands/command.hpp"

namespace scarab::debugger::commands {

// Runs `export-png`.
Result<Report> export_viewer(Session& session, Arguments& arguments);

}  // namespace scarab::debugger::commands

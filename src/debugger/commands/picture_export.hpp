#pragma once

#include "debugger/commands/command.hpp"

namespace scarab::debugger::commands {

// Runs `save-png`.
Result<Report> export_viewer(Session& session, Arguments& arguments);

}  // namespace scarab::debugger::commands

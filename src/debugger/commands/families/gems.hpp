// The part of the sound family that is about the GEMS driver.
#pragma once

#include "debugger/commands/command.hpp"

namespace scarab::debugger::commands {

Result<Report> show_gems(Session& session, Arguments& arguments);
Result<Report> list_gems_commands(Session& session, Arguments& arguments);
Result<Report> list_gems_samples(Session& session, Arguments& arguments);
Result<Report> save_gems_samples(Session& session, Arguments& arguments);

}  // namespace scarab::debugger::commands

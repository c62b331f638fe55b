#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "debugger/session.hpp"

namespace scarab::debugger::commands {

// As `Console::complete`. The command's usage tells what belongs at that place.
[[nodiscard]] std::vector<std::string> completions(const Session& session, std::string_view line);

}  // namespace scarab::debugger::commands

// The commands of -x and --script.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace scarab::cli {

struct ScriptLine {
    std::string command;
    std::string origin;  // for an error: "FILE: line 3", or the option itself
};

// False for a blank line or a comment.
[[nodiscard]] bool holds_command(std::string_view line);

Result<std::vector<ScriptLine>> load_script(std::span<const CommandSource> sources);

}  // namespace scarab::cli

#pragma once

#include <string>

namespace scarab::cli {

// The debugger's commands in Markdown, as docs/debugger-commands.md ends.
[[nodiscard]] std::string command_reference();

}  // namespace scarab::cli

#pragma once

#include <filesystem>
#include <memory>

#include "cli/debug/line_source.hpp"
#include "debugger/commands/console.hpp"

namespace scarab::cli {

// The keyboard with editing, history and completion; plain lines in a build without libedit.
[[nodiscard]] std::unique_ptr<LineSource> open_line_editor(std::string prompt,
                                                           const std::filesystem::path& history,
                                                           const debugger::Console& console);

}  // namespace scarab::cli

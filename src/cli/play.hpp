// `scarab [ROM]`.
#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// The window serves the editor, or else the request's GDB.
Result<> play_in_window(WindowRequest request, debugger::Guest* editor = nullptr);

}  // namespace scarab::cli

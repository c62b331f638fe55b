#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// `scarab debug`.
// An editor, or else the request's GDB, takes the place of standard input.
Result<ExitStatus> debug(const DebugRequest& request, debugger::Guest* editor = nullptr);

}  // namespace scarab::cli

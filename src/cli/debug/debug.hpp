#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// `scarab debug`.
Result<ExitStatus> debug(const DebugRequest& request);

}  // namespace scarab::cli

#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// `scarab run`.
Result<ExitStatus> run(const RunRequest& request);

}  // namespace scarab::cli

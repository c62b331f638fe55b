#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// `scarab run`.
Result<> run(const RunRequest& request);

}  // namespace scarab::cli

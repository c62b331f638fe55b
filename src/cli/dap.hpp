// `scarab dap`.
#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

Result<> dap();

}  // namespace scarab::cli

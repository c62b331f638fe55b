#pragma once

#include "cli/arguments.hpp"

namespace scarab::cli {

// `scarab info`.
Result<> info(const InfoRequest& request);

}  // namespace scarab::cli

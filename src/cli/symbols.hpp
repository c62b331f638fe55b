#pragma once

#include <filesystem>

#include "base/result.hpp"

namespace scarab::cli {

// `scarab symbols`.
Result<> symbols(const std::filesystem::path& file, bool json);

}  // namespace scarab::cli

// The lines typed in earlier runs: plain text, oldest first.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace scarab::cli {

inline constexpr int history_length = 1000;

// Empty if the file is missing or cannot be read.
[[nodiscard]] std::vector<std::string> read_history(const std::filesystem::path& file);
// Reads the file afresh, so that two terminals keep each other's lines. It is an error too if
// the file has had to be set aside.
Result<> add_to_history(const std::filesystem::path& file, const std::string& line);

}  // namespace scarab::cli

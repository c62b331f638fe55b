// Source files by the names that an assembler wrote, perhaps on another computer.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace scarab::debugger {

inline constexpr std::size_t source_size_limit = 64 << 20;
inline constexpr std::size_t source_line_limit = 1'000'000;

// The folders and the name in a DOS or Unix path, without "." and "..".
using PathParts = std::vector<std::string>;
[[nodiscard]] PathParts split_source_path(std::string_view path);

// How many parts at their ends are the same, in any letter case.
[[nodiscard]] std::size_t common_tail(const PathParts& one, const PathParts& other);

// The regular file that `recorded` most likely means, for a symbol file in `folder`.
[[nodiscard]] std::optional<std::filesystem::path> find_source_file(
    const std::string& recorded, const std::filesystem::path& folder);

// Printable UTF-8, with tabs expanded.
[[nodiscard]] Result<std::vector<std::string>> read_source_lines(const std::filesystem::path& path);

// What a folder holds, sorted; nothing if it cannot be read.
[[nodiscard]] std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace scarab::debugger

#pragma once

#include <filesystem>
#include <functional>

#include "base/integers.hpp"
#include "base/result.hpp"

namespace scarab::debugger {

// A symbol file is apart, since it names source files that are then read too.
enum class FileAccess : u8 { Read, Write, Symbols };

// Says which file a command's FILE means, or refuses it. An empty one takes each as it is.
using FileGate =
    std::function<Result<std::filesystem::path>(const std::filesystem::path&, FileAccess)>;

}  // namespace scarab::debugger

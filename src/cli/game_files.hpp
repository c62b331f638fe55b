// The files that `run` and `debug` take beside the ROM.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "formats/input_script.hpp"
#include "player/player.hpp"

namespace scarab::cli {

struct FileUse {
    std::string_view name;  // such as "--wav"
    std::optional<std::filesystem::path> path;
    bool written = false;
};

// No output may replace an input or another output. Standard output and devices can be shared.
Result<> check_files_differ(std::span<const FileUse> uses);

// Empty without a file. One that needs six buttons gets them, unless `options` has chosen a pad.
Result<InputScript> load_demo(const std::optional<std::filesystem::path>& path,
                              PlayOptions& options);

}  // namespace scarab::cli

// The files that a game takes beside the ROM.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "player/player.hpp"

namespace scarab::cli {

// How often a game that runs without a window writes its battery save.
inline constexpr s64 frames_between_stores = 300;

struct FileUse {
    std::string_view name;  // such as "--wav"
    std::optional<std::filesystem::path> path;
    bool written = false;
};

// No output may replace an input or another output. Standard output and devices can be shared.
Result<> check_files_differ(std::span<const FileUse> uses);

// Those that start a game.
[[nodiscard]] std::vector<FileUse> game_file_uses(const auto& request) {
    const PlayOptions& options = request.options;
    std::vector<FileUse> uses{{"the ROM", request.rom},
                              {"--lock-on", options.lock_on},
                              {"--lock-on-patch", options.lock_on_patch},
                              {"--state", options.state},
                              {"--demo", options.demo},
                              {"--sram", options.battery_file, true},
                              {"--record", request.record, true}};
    for (const std::filesystem::path& file : options.patches) {
        uses.push_back({"--patch", file});
    }
    for (const std::filesystem::path& file : request.symbol_files) {
        uses.push_back({"--symbols", file});
    }
    for (const std::filesystem::path& file : request.lua.files) {
        uses.push_back({"--lua", file});
    }
    return uses;
}

}  // namespace scarab::cli

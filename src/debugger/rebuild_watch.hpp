// Notices when a game's files have been written anew.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <vector>

#include "debugger/symbol_loading.hpp"

namespace scarab::debugger {

class RebuildWatch {
public:
    // A build has this long between two writes before it counts as done.
    static constexpr std::chrono::milliseconds settling_time{300};

    // Takes the files as they are now for those that are loaded.
    void remember(const SymbolRequest& request);
    // True if they differ from those, and have settled.
    [[nodiscard]] bool has_news(const SymbolRequest& request);

private:
    struct Stamp {
        std::filesystem::path path;
        std::filesystem::file_time_type time;
        std::uintmax_t size;

        bool operator==(const Stamp&) const = default;
    };

    [[nodiscard]] static Stamp stamp_of(const std::filesystem::path& path);
    [[nodiscard]] std::vector<Stamp> stamps(const SymbolRequest& request);

    std::vector<Stamp> loaded_;
    // Listing a folder of many ROMs is slow, so that waits until the folder has changed.
    std::optional<Stamp> folder_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace scarab::debugger

// Where the user's files are kept.
#pragma once

#include <filesystem>
#include <string>

namespace scarab {

struct Folders {
    std::filesystem::path home;
    std::filesystem::path config;  // Scarab's own, as is `data`
    std::filesystem::path data;

    // By the XDG Base Directory Specification.
    static Folders from_environment();

    // For showing: printable, with ~ for the home folder.
    [[nodiscard]] std::string abbreviate(const std::filesystem::path& path) const;
};

}  // namespace scarab

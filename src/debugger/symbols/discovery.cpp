#include "debugger/symbols/discovery.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "debugger/symbols/source_files.hpp"

namespace scarab::debugger {

namespace fs = std::filesystem;

namespace {

bool hold_the_same_bytes(const fs::path& one, const fs::path& other) {
    constexpr std::size_t size_limit = 32 << 20;
    std::error_code ignored;
    if (!fs::is_regular_file(one, ignored) || !fs::is_regular_file(other, ignored) ||
        fs::file_size(one, ignored) != fs::file_size(other, ignored)) {
        return false;
    }
    const auto first = read_file(one, size_limit);
    const auto second = read_file(other, size_limit);
    return first && second && *first == *second;
}

// In lower case, and in the order in which to load them.
std::vector<std::string> usual_symbol_names(const fs::path& rom) {
    const std::string stem = to_lower(rom.stem().string());
    // Many makefiles copy SGDK's rom.bin to the game's own name.
    const bool sgdk = stem == "rom" || hold_the_same_bytes(rom, rom.parent_path() / "rom.bin");
    std::vector<std::string> names;
    // Listings come before .sym files, since they tell labels from equates and keep letter case.
    for (const char* extension : {".elf", ".out", ".cof", ".coff", ".lst", ".sym", ".map"}) {
        names.push_back(stem + extension);
        names.push_back(to_lower(rom.filename().string()) + extension);
    }
    if (sgdk) {
        names.insert(names.begin(), "rom.out");
        names.emplace_back("symbol.txt");
    }
    return names;
}

}  // namespace

std::vector<fs::path> symbol_files_beside(const fs::path& rom) {
    const auto entries = entries_of(rom.has_parent_path() ? rom.parent_path() : ".");
    std::vector<fs::path> files;
    for (const std::string& name : usual_symbol_names(rom)) {
        for (const fs::path& entry : entries) {
            if (to_lower(entry.filename().string()) != name || entry.filename() == rom.filename()) {
                continue;
            }
            const fs::path path = rom.parent_path() / entry.filename();
            std::error_code ignored;
            if (fs::is_regular_file(path, ignored) && std::ranges::count(files, path) == 0) {
                files.push_back(path);
            }
        }
    }
    return files;
}

}  // namespace scarab::debugger

// Which symbol files a game gets, and what the user is told about them.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "debugger/project.hpp"
#include "debugger/symbols/symbol_table.hpp"

namespace scarab::debugger {

struct SymbolRequest {
    std::optional<std::filesystem::path> rom;  // none means the sample cartridge
    std::vector<SymbolSource> given;           // with none, those beside the ROM load
    std::vector<SymbolSource> added;           // later, or in the project

    // All that `load_symbols_for` would try.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

struct LoadedSymbols {
    SymbolTable table;
    std::vector<std::filesystem::path> files;
    std::vector<std::string> warnings;
    // For each file that was asked for by name, its number of symbols or why it was not read.
    std::map<std::filesystem::path, Result<std::size_t>> counts;
};

// Only a file that was given, or too many, can make it fail. One that does not fit the ROM gets a
// warning, and is left out if nobody asked for it.
Result<LoadedSymbols> load_symbols_for(const SymbolRequest& request, std::span<const u8> rom);

}  // namespace scarab::debugger

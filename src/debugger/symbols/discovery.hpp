// Finds a ROM's symbol files, and tells whether one belongs to it.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/symbols/symbol_file.hpp"

namespace scarab::debugger {

// The files beside a ROM whose names suggest that they hold its symbols, the richest kind first.
[[nodiscard]] std::vector<std::filesystem::path> symbol_files_beside(
    const std::filesystem::path& rom);

// A sentence that names the file and the evidence, if it does not describe this ROM.
[[nodiscard]] std::optional<std::string> misfit(const SymbolFile& file, std::span<const u8> rom);

}  // namespace scarab::debugger

#include "debugger/symbol_loading.hpp"

#include <algorithm>

#include "debugger/symbols/discovery.hpp"
#include "sample/sample_cartridge.hpp"

namespace scarab::debugger {

namespace {

std::vector<std::filesystem::path> files_found_for(const SymbolRequest& request) {
    if (!request.rom || !request.given.empty()) {
        return {};
    }
    std::vector<std::filesystem::path> found = symbol_files_beside(*request.rom);
    std::erase_if(found, [&](const std::filesystem::path& path) {
        return std::ranges::any_of(request.added, [&](const SymbolSource& added) {
            return is_same_file(added.path, path);
        });
    });
    return found;
}

void take_in(LoadedSymbols& loaded, const SymbolFile& file, Space space) {
    loaded.table.add(file, space);
    loaded.files.push_back(file.path);
    if (!file.warning.empty()) {
        loaded.warnings.push_back(file.warning);
    }
}

void add_if_it_fits(LoadedSymbols& loaded, const std::filesystem::path& path,
                    std::span<const u8> rom) {
    const auto file = read_symbol_file(path);
    if (!file) {
        loaded.warnings.push_back(file.error().message);
    } else if (const auto reason = misfit(*file, rom)) {
        loaded.warnings.push_back(*reason + ". It was left out; load it by name to use it anyway.");
    } else {
        take_in(loaded, *file, Space::M68k);
    }
}

Result<> add_by_name(LoadedSymbols& loaded, const SymbolSource& source, std::span<const u8> rom) {
    const auto file = read_symbol_file(source.path);
    loaded.counts[source.path] = file ? Result{file->symbols.size()} : file.error();
    if (!file) {
        return file.error();
    }
    if (const auto reason = source.space == Space::M68k ? misfit(*file, rom) : std::nullopt) {
        loaded.warnings.push_back(*reason);
    }
    take_in(loaded, *file, source.space);
    return {};
}

}  // namespace

std::vector<std::filesystem::path> SymbolRequest::files() const {
    std::vector<std::filesystem::path> paths = files_found_for(*this);
    for (const auto* sources : {&given, &added}) {
        for (const SymbolSource& source : *sources) {
            paths.push_back(source.path);
        }
    }
    return paths;
}

Result<LoadedSymbols> load_symbols_for(const SymbolRequest& request, std::span<const u8> rom) {
    LoadedSymbols loaded;
    loaded.table.set_rom(rom);
    if (const auto own = request.rom ? Error{} : parse_symbols(bytes_of(sample_symbols()))) {
        loaded.table.add(*own);
    }
    for (const SymbolSource& source : request.given) {
        if (const auto added = add_by_name(loaded, source, rom); !added) {
            return added.error();
        }
    }
    for (const std::filesystem::path& path : files_found_for(request)) {
        add_if_it_fits(loaded, path, rom);
    }
    for (const SymbolSource& source : request.added) {
        // A project may name a pipe or a device, and the game would wait for it at each opening.
        if (std::error_code ignored; std::filesystem::is_other(source.path, ignored)) {
            const Error error = file_error(source.path, "not a file that can be read");
            loaded.counts[source.path] = error;
            loaded.warnings.push_back(error.message);
        } else if (const auto added = add_by_name(loaded, source, rom); !added) {
            loaded.warnings.push_back(added.error().message);
        }
    }
    return loaded;
}

}  // namespace scarab::debugger

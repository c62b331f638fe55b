#include "debugger/symbol_loading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "debugger/project_limits.hpp"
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

class SymbolLoader {
public:
    explicit SymbolLoader(std::span<const u8> rom) : rom_{rom} {}

    void add_built_in(SymbolFile file) {
        placed_.push_back({&files_.emplace_back(std::move(file))});
    }

    void add_if_it_fits(const std::filesystem::path& path) {
        auto file = read_symbol_file(path);
        if (!file) {
            warn(file.error().message);
        } else if (const auto reason = misfit(*file, rom_)) {
            warn(*reason + ". It was left out; load it by name to use it anyway.");
        } else {
            take_in(std::move(*file), Space::M68k, false);
        }
    }

    Result<> add_by_name(const SymbolSource& source) {
        auto file = read_symbol_file(source.path);
        loaded_.counts[source.path] = file ? Result{file->symbols.size()} : file.error();
        if (!file) {
            return file.error();
        }
        const auto reason = source.space == Space::M68k ? misfit(*file, rom_) : std::nullopt;
        if (reason) {
            warn(*reason);
        }
        take_in(std::move(*file), source.space, reason.has_value());
        return {};
    }

    // A project may name a pipe or a device, and the game would wait for it at each opening.
    void add_or_warn(const SymbolSource& source) {
        if (std::error_code ignored; std::filesystem::is_other(source.path, ignored)) {
            const Error error = file_error(source.path, "not a file that can be read");
            loaded_.counts[source.path] = error;
            warn(error.message);
        } else if (const auto added = add_by_name(source); !added) {
            warn(added.error().message);
        }
    }

    LoadedSymbols finish() && {
        loaded_.table.set_rom(rom_);
        loaded_.table.add(placed_);
        return std::move(loaded_);
    }

private:
    void warn(const std::string& warning) { loaded_.warnings.push_back(warning); }

    void take_in(SymbolFile file, Space space, bool is_doubted) {
        loaded_.files.push_back(file.path);
        if (!file.warning.empty()) {
            warn(file.warning);
        }
        placed_.push_back({&files_.emplace_back(std::move(file)), space, is_doubted});
    }

    std::span<const u8> rom_;
    std::deque<SymbolFile> files_;
    std::vector<PlacedSymbols> placed_;
    LoadedSymbols loaded_;
};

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
    if (request.given.size() > most_symbol_files || request.added.size() > most_symbol_files) {
        return Error{fmt::format("there can be no more than {} symbol files", most_symbol_files)};
    }
    SymbolLoader loader{rom};
    if (auto own = request.rom ? Error{} : parse_symbols(bytes_of(sample_symbols()))) {
        loader.add_built_in(std::move(*own));
    }
    for (const SymbolSource& source : request.given) {
        if (const auto added = loader.add_by_name(source); !added) {
            return added.error();
        }
    }
    for (const std::filesystem::path& path : files_found_for(request)) {
        loader.add_if_it_fits(path);
    }
    for (const SymbolSource& source : request.added) {
        loader.add_or_warn(source);
    }
    return std::move(loader).finish();
}

}  // namespace scarab::debugger

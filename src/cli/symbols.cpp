#include "cli/symbols.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/json_line.hpp"
#include "formats/symbols/symbol_file.hpp"

namespace scarab::cli {

namespace {

void print_symbol_json(const Symbol& symbol) {
    constexpr std::array kinds{"label", "local", "constant"};
    print_json_line({{"address", symbol.address},
                     {"name", symbol.name},
                     {"kind", kinds[static_cast<unsigned>(symbol.kind)]}});
}

}  // namespace

Result<> symbols(const std::filesystem::path& file, bool json) {
    const auto read = read_symbol_file(file);
    if (!read) {
        return read.error();
    }
    if (!read->warning.empty()) {
        fmt::print(stderr, "scarab: {}\n", read->warning);
    }
    for (const Symbol& symbol : read->symbols) {
        json ? print_symbol_json(symbol) : fmt::print("{:06X} {}\n", symbol.address, symbol.name);
    }
    return {};
}

}  // namespace scarab::cli

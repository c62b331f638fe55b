// GNU ld's map: among the sections, lines of "0xADDRESS name" or "0xADDRESS name = expression".
#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

// ld translates its headings, but not the name of the memory region listed just before this one.
std::size_t start_of_map(std::string_view text) {
    const std::size_t heading = text.find("Linker script and memory map");
    return heading != std::string_view::npos ? heading : text.find("*default*        0x");
}

void read_ld_line(std::string_view line, SymbolFileBuilder& out) {
    const std::string_view number = take_word(line);
    const auto value = number.starts_with("0x") ? hex_value(number.substr(2)) : std::nullopt;
    if (!value) {
        return;
    }
    std::string_view name = take_word(line);
    if (is_one_of(name, "PROVIDE PROVIDE_HIDDEN HIDDEN") && trimmed(line).starts_with('(')) {
        name = take_word(line).substr(1);
        line = line.substr(0, line.rfind(')'));
    }
    if (!is_name(name)) {
        return;
    }
    const std::string_view sign = take_word(line);
    if (sign.empty() || sign == "=") {
        const bool label = sign.empty() || trimmed(line) == ".";
        out.add(name, *value, label ? SymbolKind::Label : SymbolKind::Constant);
    }
}

Result<> read_ld_map(std::string_view text, SymbolFileBuilder& out) {
    LineReader lines{text.substr(start_of_map(text))};
    while (const auto line = lines.next()) {
        if (line->starts_with("OUTPUT(")) {
            return {};
        }
        read_ld_line(*line, out);
    }
    out.warn_cut_short("its OUTPUT line");
    return {};
}

}  // namespace

const SymbolReader ld_map{
    .format = "ld map",
    .recognises = [](std::string_view text) { return start_of_map(text) != text.npos; },
    .read = read_ld_map,
    .partial = true,
};

}  // namespace scarab::symbol_readers

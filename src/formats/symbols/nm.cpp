// The output of nm, such as SGDK's symbol.txt: "ADDRESS [SIZE] TYPE name[<TAB>path:line]".
#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

struct NmRow {
    std::optional<u32> value;  // none if the name is undefined
    char type = 0;             // in lower case
    std::string_view rest;
};

std::optional<NmRow> parse_nm_row(std::string_view line) {
    std::string_view type = take_word(line);
    const auto value = type.size() > 1 ? hex_value(type) : std::nullopt;
    if (value) {
        type = take_word(line);
        type = type.size() > 1 && hex_value(type) ? take_word(line) : type;
    }
    const std::string_view types = value ? "abcdginprstuvw?" : "uvw";
    if (type.size() != 1 || types.find(to_lower(type[0])) == types.npos || trimmed(line).empty()) {
        return std::nullopt;
    }
    return NmRow{value, to_lower(type[0]), trimmed(line)};
}

void add_nm_row(u32 value, char type, std::string_view rest, SymbolFileBuilder& out) {
    // Only a demangled name has spaces, and those come after a bracket.
    const std::size_t blank = rest.find_first_of(" \t");
    const std::size_t end = rest.find_first_of("(<") < blank ? rest.find('\t') : blank;
    const std::string_view name = rest.substr(0, end);
    if (type == 'a') {
        // Most absolute symbols are the sizes of SGDK's resources.
        if (nameless_symbol(value, SymbolKind::Constant).names_a_place()) {
            out.add(name, value, SymbolKind::Constant);
        }
        return;
    }
    if (std::string_view{"tdbrwvgs"}.find(type) == std::string_view::npos) {
        return;
    }
    out.add(name, value, name.starts_with('.') ? SymbolKind::Local : SymbolKind::Label);
    const std::string_view origin = trimmed(columns(rest, end));
    const std::size_t colon = origin.rfind(':');
    if (const auto line = decimal_value(columns(origin, colon + 1));
        line && colon != std::string_view::npos && colon > 0) {
        out.add_line(value, SymbolFileBuilder::open_ended, out.source(origin.substr(0, colon)),
                     *line);
    }
}

Result<> read_nm(std::string_view text, SymbolFileBuilder& out) {
    LineReader lines{text};
    while (const auto line = lines.next()) {
        const auto row = parse_nm_row(*line);
        if (row && row->value) {
            add_nm_row(*row->value, row->type, row->rest, out);
        } else if (!row && !trimmed(*line).empty() && !trimmed(*line).ends_with(':')) {
            out.skip_line(lines.number(), *line);
        }
    }
    return {};
}

}  // namespace

const SymbolReader nm{
    .format = "nm list",
    .recognises =
        [](std::string_view text) {
            return most_lines(text,
                              [](std::string_view line) { return parse_nm_row(line).has_value(); });
        },
    .read = read_nm,
    .coarse = true,
};

}  // namespace scarab::symbol_readers

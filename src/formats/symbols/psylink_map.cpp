// PSYLINK's map: a table of sections, then "ADDRESS NAME" by name and again by address.
#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

bool is_psylink_map(std::string_view text) {
    std::string_view heading = first_line(text);
    const std::string_view first = take_word(heading);
    const std::string_view second = take_word(heading);
    return (first == "Start" && second == "Stop") || text.find("Address  Names ") != text.npos;
}

Result<> read_psylink_map(std::string_view text, SymbolFileBuilder& out) {
    LineReader lines{text};
    while (auto line = lines.next()) {
        const auto value = hex_value(take_word(*line));
        const std::string_view name = trimmed(*line);
        if (value && is_name(name) && !is_made_by_psylink(name)) {
            out.add_label_or_constant(name, *value);
        }
    }
    if (text.find("Names in address order") == std::string_view::npos) {
        out.warn_cut_short("its names in address order");
    }
    return {};
}

}  // namespace

bool is_made_by_psylink(std::string_view name) {
    if (!name.starts_with('_')) {
        return false;
    }
    const std::size_t last_part = name.rfind('_');
    return name == "__SN_GP_BASE" ||
           (last_part > 0 &&
            is_one_of(to_lower(name.substr(last_part + 1)), "org obj orgend objend size"));
}

const SymbolReader psylink_map{.format = "PSYLINK map",
                               .recognises = is_psylink_map,
                               .read = read_psylink_map,
                               .partial = true};

}  // namespace scarab::symbol_readers

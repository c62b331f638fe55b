// ASM68K's listing: an address, then bytes or "=VALUE", then the source from column 37.
#include <utility>

#include "base/text.hpp"
#include "formats/symbols/listing_body.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

constexpr std::size_t address_width = 8;
constexpr std::size_t bytes_width = 26;  // column 35, after them, marks a macro's expansion
constexpr std::size_t source_column = 36;

std::optional<u32> address_in(std::string_view line) {
    const bool ends = line.size() == address_width || columns(line, address_width, 1) == " ";
    return ends ? hex_value(line.substr(0, address_width)) : std::nullopt;
}

bool is_listing_line(std::string_view line) {
    const std::string_view bytes = columns(line, address_width, bytes_width);
    const bool reaches_source = line.size() > source_column || trimmed(bytes).empty();
    return address_in(line) && reaches_source &&
           bytes.find_first_not_of("0123456789ABCDEF =+") == std::string_view::npos;
}

Result<> read_asm68k_listing(std::string_view text, SymbolFileBuilder& out) {
    SnListingBody body{out};
    LineReader lines{text};
    std::string_view previous;
    int stray_returns = 0;
    while (const auto line = lines.next()) {
        // A blank source line ends in CR CR LF, which is one line to an editor.
        const auto end = static_cast<std::size_t>(line->data() - text.data()) + line->size();
        const int number = lines.number() - stray_returns;
        stray_returns += text.substr(end).starts_with("\r\r\n") ? 1 : 0;
        const auto address = address_in(*line);
        // The last line of an included file may be listed twice.
        if (!address || *line == std::exchange(previous, *line)) {
            continue;
        }
        out.add_boundary(*address);
        const std::string_view bytes = trimmed(columns(*line, address_width, bytes_width));
        const bool equate = bytes.starts_with('=');
        body.statement(number, columns(*line, source_column), address,
                       equate ? hex_value(bytes.substr(1)) : std::nullopt);
        if (!equate) {
            body.bytes(*address, bytes);
        }
    }
    body.finish();
    return {};
}

}  // namespace

const SymbolReader asm68k_listing{
    .format = "ASM68K listing",
    .recognises = [](std::string_view text) { return most_lines(text, is_listing_line); },
    .read = read_asm68k_listing,
    .fixed_columns = source_column,
};

}  // namespace scarab::symbol_readers

// SNASM68K's listing: "0000020e : 6100 ???? | source", or "= 00c00000 | source" for an equate.
#include "base/text.hpp"
#include "formats/symbols/listing_body.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

// "/lnos" puts "12 : " before the source.
std::string_view without_line_number(std::string_view source) {
    const std::size_t colon = source.find(" :");
    const bool numbered =
        colon != std::string_view::npos && decimal_value(trimmed(source.substr(0, colon)));
    return numbered ? columns(source, colon + 3) : source;
}

Result<> read_snasm_listing(std::string_view text, SymbolFileBuilder& out) {
    SnListingBody body{out};
    LineReader lines{text};
    while (const auto line = lines.next()) {
        const std::size_t bar = line->find('|');
        std::string_view left = line->substr(0, bar);
        const std::string_view first = take_word(left);
        const std::string_view second = take_word(left);
        const auto address = second == ":" ? hex_value(first) : std::nullopt;
        if (bar != std::string_view::npos) {
            body.statement(lines.number(), without_line_number(columns(*line, bar + 2)), address,
                           first == "=" ? hex_value(second) : std::nullopt);
        }
        if (address) {
            body.bytes(*address, left);
        }
    }
    body.finish();
    return {};
}

}  // namespace

const SymbolReader snasm_listing{
    .format = "SNASM68K listing",
    .recognises =
        [](std::string_view text) {
            return trimmed(first_line(text)).starts_with("SNASM68K, version");
        },
    .read = read_snasm_listing,
};

}  // namespace scarab::symbol_readers

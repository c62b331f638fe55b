// vasm's listing: "01:00000200 BYTES LINE: source" for each file, then a table of symbols.
#include "base/text.hpp"
#include "formats/symbols/listing_body.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

constexpr std::string_view source_heading = "Source: \"";
constexpr std::string_view table_heading = "Symbols by name:";
constexpr std::string_view table_end = "Symbols by value:";

// The part after the colon of "01:00000200" or "A:00000200".
std::optional<u32> value_in(std::string_view word) {
    const std::size_t colon = word.find(':');
    return colon == std::string_view::npos ? std::nullopt : hex_value(word.substr(colon + 1));
}

class VasmListingReader {
public:
    explicit VasmListingReader(SymbolFileBuilder& out) : out_{out} {}

    Result<> read(std::string_view text) {
        LineReader lines{text};
        auto line = lines.next();
        for (; line && trimmed(*line) != table_heading; line = lines.next()) {
            if (line->starts_with(source_heading)) {
                const std::string_view name = line->substr(source_heading.size());
                source_ = out_.source(name.substr(0, name.rfind('"')));
            } else if (source_) {
                read_row(*line, *source_);
            }
        }
        if (!line) {
            return Error{"has no symbol table: it is cut short, or the table was turned off"};
        }
        while ((line = lines.next()) && trimmed(*line) != table_end) {
            read_symbol(*line);
        }
        if (!line) {
            out_.warn_cut_short("its symbols by value");
        }
        return {};
    }

private:
    void read_row(std::string_view row, u32 source) {
        std::string_view rest = row;
        const auto address = value_in(take_word(rest));
        const std::string_view bytes = address ? take_word(rest) : "";
        read_statement(address ? rest : row, source);
        if (address) {
            for (const auto& [parent, name] : waiting_locals_) {
                out_.add_local(parent, name, *address);
            }
            waiting_locals_.clear();
            add_listed_bytes(out_, *address, bytes, source, line_);
        }
    }

    // "12: source". In a macro's or a repeat's expansion a letter stands for the colon.
    void read_statement(std::string_view text, u32 source) {
        text = columns(text, text.find_first_not_of(" \t*"));
        const std::size_t mark = text.find_first_not_of("0123456789");
        const auto number = decimal_value(text.substr(0, mark));
        if (!number || mark == std::string_view::npos) {
            return;
        }
        const std::string_view source_text =
            columns(text, mark + (columns(text, mark + 1, 1) == " " ? 2 : 1));
        if (text[mark] == ':') {
            line_ = *number;
            out_.quote(source, line_, source_text);
        }
        const Statement statement{source_text};
        if (macros_.is_in_definition(statement) || !statement.defines_label()) {
            return;
        }
        if (statement.label.starts_with('.')) {
            waiting_locals_.emplace_back(parent_, statement.label);
        } else {
            parent_ = statement.label;
        }
    }

    // A label is marked with A or its section's number, an equate with E, a variable with S.
    void read_symbol(std::string_view line) {
        const std::string_view name = take_word(line);
        const std::string_view word = take_word(line);
        const auto value = value_in(word);
        if (value && !word.starts_with("R:")) {
            const bool constant = word.starts_with("E:") || word.starts_with("S:");
            out_.add(name, *value, constant ? SymbolKind::Constant : SymbolKind::Label);
        }
    }

    SymbolFileBuilder& out_;
    std::optional<u32> source_;
    int line_ = 0;
    MacroDepth macros_;
    std::string_view parent_;
    // The table has no locals, and a line without bytes has no address.
    std::vector<std::pair<std::string_view, std::string_view>> waiting_locals_;
};

bool is_vasm_listing(std::string_view text) {
    const std::string_view first = trimmed(first_line(text));
    return first == table_heading || first.starts_with(source_heading) ||
           (first == "Sections:" && text.find(source_heading) != std::string_view::npos);
}

}  // namespace

const SymbolReader vasm_listing{
    .format = "vasm listing",
    .recognises = is_vasm_listing,
    .read = [](std::string_view text,
               SymbolFileBuilder& out) { return VasmListingReader{out}.read(text); },
};

}  // namespace scarab::symbol_readers

// The Macro Assembler AS's map: "LINE:ADDRESS" pairs for each file, then symbols by segment.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

constexpr std::string_view lines_heading = "Segment ";
constexpr std::string_view file_heading = "File ";
constexpr std::string_view symbols_heading = "Symbols in Segment ";

void read_pairs(std::string_view line, u32 source, std::vector<LineRecord>& records) {
    for (auto pair = take_word(line); !pair.empty(); pair = take_word(line)) {
        const std::string_view number = pair.substr(0, pair.find(':'));
        const auto line_number = decimal_value(number);
        const auto address = hex_value(columns(pair, number.size() + 1));
        if (line_number && address) {
            records.push_back({*address, SymbolFileBuilder::open_ended, source, *line_number});
        }
    }
}

// Variables laid out with "phase" before "org 0" are listed at addresses that the code then takes.
void add_lines_from_origin(std::span<const LineRecord> records, SymbolFileBuilder& out) {
    std::map<u32, int> origins;  // each file's last line at address 0
    for (const LineRecord& record : records) {
        if (record.address == 0) {
            origins[record.source] = std::max(origins[record.source], record.line);
        }
    }
    for (const LineRecord& record : records) {
        if (record.line >= origins[record.source]) {
            out.add_line(record.address, record.size, record.source, record.line);
        }
    }
}

void read_as_symbol(std::string_view line, SymbolKind kind, SymbolFileBuilder& out) {
    std::string_view name = take_word(line);
    name = name.substr(0, name.find('['));  // the number of its SECTION may follow
    const bool integer = take_word(line) == "Int";
    if (const auto value = hex_value(take_word(line));
        integer && value && !is_made_by_as(name, kind)) {
        out.add(name, *value, kind);
    }
}

Result<> read_as_map(std::string_view text, SymbolFileBuilder& out) {
    std::string_view segment;
    std::string_view file;  // whose lines follow, if they are in the segment of code
    std::vector<LineRecord> records;
    bool in_symbols = false;
    LineReader lines{text};
    while (const auto next = lines.next()) {
        const std::string_view line = trimmed(*next);
        if (line.starts_with(symbols_heading)) {
            segment = line.substr(symbols_heading.size());
            in_symbols = true;
        } else if (in_symbols) {
            read_as_symbol(line, segment == "CODE" ? SymbolKind::Label : SymbolKind::Constant, out);
        } else if (line.starts_with(lines_heading)) {
            segment = line.substr(lines_heading.size());
            file = {};
        } else if (segment == "CODE" && line.starts_with(file_heading)) {
            file = line.substr(file_heading.size());
        } else if (!file.empty()) {
            read_pairs(line, out.source(file), records);
        }
    }
    if (!in_symbols) {
        return Error{R"(has no "Symbols in Segment" heading: it is cut short or damaged)"};
    }
    add_lines_from_origin(records, out);
    out.mark_dotted_locals();
    return {};
}

bool is_as_map(std::string_view text) {
    const std::string_view first = trimmed(first_line(text));
    return is_one_of(columns(first, lines_heading.size()), "CODE DATA NOTHING")
               ? first.starts_with(lines_heading)
               : first.starts_with(symbols_heading);
}

}  // namespace

const SymbolReader as_map{.format = "AS map", .recognises = is_as_map, .read = read_as_map};

}  // namespace scarab::symbol_readers

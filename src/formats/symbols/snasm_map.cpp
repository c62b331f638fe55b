// SNASM68K's map: tables of "Value Type Class Symbol Refs Line File", one for each section.
#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

constexpr std::size_t value_width = 10;
constexpr std::size_t name_column = 25;

struct SnasmRow {
    std::string_view name;
    u32 value = 0;
    bool local = false;
    std::string_view origin;  // "Refs Line File"
};

struct Table {
    u32 located_at = 0;
    u32 size = 0;
    std::vector<SnasmRow> rows{};
};

std::optional<SnasmRow> parse_snasm_row(std::string_view line) {
    const auto value = hex_value(trimmed(columns(line, 0, value_width)));
    std::string_view rest = columns(line, name_column);
    const std::string_view name = take_word(rest);
    if (!value || name.empty() || line[value_width] != ' ' || line[name_column - 1] != ' ') {
        return std::nullopt;
    }
    const bool local = line.substr(0, name_column).find("local") != std::string_view::npos;
    return SnasmRow{name, *value, local || name.starts_with('@'), trimmed(rest)};
}

// "Section 'data' word aligned located at $214 size 6 ($6) bytes"
std::optional<Table> parse_section(std::string_view line) {
    constexpr std::string_view marker = " located at $";
    const std::size_t found = line.find(marker);
    if (!trimmed(line).starts_with("Section") || found == std::string_view::npos) {
        return std::nullopt;
    }
    line.remove_prefix(found + marker.size());
    const auto address = hex_value(take_word(line));
    if (!address) {
        return std::nullopt;
    }
    take_word(line);
    return Table{*address, static_cast<u32>(decimal_value(take_word(line)).value_or(0))};
}

void add_table(const Table& table, SymbolFileBuilder& out) {
    // Only the first section of a group has addresses; the others have offsets.
    const bool offsets = std::ranges::any_of(
        table.rows, [&](const SnasmRow& row) { return row.value < table.located_at; });
    out.add_boundary(table.located_at + table.size);
    std::string_view parent;
    for (SnasmRow row : table.rows) {
        const u32 address = row.value + (offsets ? table.located_at : 0);
        if (row.local) {
            out.add_local(parent, row.name, address);
        } else {
            parent = row.name;
            out.add(row.name, address, SymbolKind::Label);
        }
        take_word(row.origin);
        const auto line = decimal_value(take_word(row.origin));
        if (const auto file = trimmed(row.origin); line && !file.empty()) {
            out.add_line(address, SymbolFileBuilder::open_ended, out.source(file), *line);
        }
    }
}

// The table before the first section may repeat a name, without the section's address.
void drop_repeats(std::vector<Table>& tables) {
    std::unordered_set<std::string_view> in_sections;
    for (const Table& table : std::span{tables}.subspan(1)) {
        for (const SnasmRow& row : table.rows) {
            in_sections.insert(row.name);
        }
    }
    std::erase_if(tables.front().rows, [&](const SnasmRow& row) {
        return !row.local && in_sections.contains(row.name);
    });
}

Result<> read_snasm_map(std::string_view text, SymbolFileBuilder& out) {
    std::vector<Table> tables(1);
    LineReader lines{text};
    auto line = lines.next();
    for (; line && trimmed(*line) != "Filename Table"; line = lines.next()) {
        auto& rows = tables.back().rows;
        if (const auto row = parse_snasm_row(*line)) {
            rows.push_back(*row);
        } else if (const auto table = parse_section(*line)) {
            tables.push_back(*table);
        } else if (!rows.empty() && rows.back().origin.empty()) {
            rows.back().origin = trimmed(*line);  // pushed down by a long name
        } else if (std::string_view words = *line; hex_value(take_word(words))) {
            out.skip_line(lines.number(), *line);
        }
    }
    if (!line) {
        out.warn_cut_short("its Filename Table");
    }
    drop_repeats(tables);
    for (const Table& table : tables) {
        add_table(table, out);
    }
    return {};
}

}  // namespace

const SymbolReader snasm_map{
    .format = "SNASM68K map",
    .recognises =
        [](std::string_view text) {
            return trimmed(first_line(text)).starts_with("SNASM68K version");
        },
    .read = read_snasm_map,
    .coarse = true,
    .fixed_columns = name_column,
};

}  // namespace scarab::symbol_readers

// A symbol to a line, as convsym and people write them: "18E: name", "name: equ $18E",
// "name=0x18E".
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "formats/symbols/readers.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::symbol_readers {

using namespace symbol_words;

namespace {

struct Entry {
    std::string_view name;
    u32 value = 0;
    std::string_view digits;
};

// "AEC: face" can be read either way round.
struct Readings {
    std::optional<Entry> name_first;
    std::optional<Entry> value_first;
};

std::string_view without_comment(std::string_view line) {
    line = trimmed(line.substr(0, std::min(line.find_first_of(";#"), line.find("//"))));
    return line.starts_with('*') ? "" : line;
}

std::string_view take_entry_part(std::string_view& line) {
    constexpr std::string_view separators = " \t:=,\"";
    line = columns(line, line.find_first_not_of(separators));
    const std::string_view field = line.substr(0, line.find_first_of(separators));
    line.remove_prefix(field.size());
    return field;
}

// Hex, unless an assembler would read it as decimal in an `assignment`.
std::optional<u32> value_of(std::string_view word, bool assignment) {
    if (word.starts_with('$') || word.starts_with("0x") || word.starts_with("0X")) {
        return hex_value(word.substr(word[0] == '$' ? 1 : 2));
    }
    if (const auto decimal = decimal_value(word); assignment && decimal && word[0] != '0') {
        return static_cast<u32>(*decimal);
    }
    const bool suffix = word.ends_with('h') || word.ends_with('H');
    return hex_value(word.substr(0, word.size() - (suffix && is_decimal_digit(word[0]) ? 1 : 0)));
}

Readings parse_entry(std::string_view line) {
    bool assignment = line.find('=') != std::string_view::npos;
    const std::string_view first = take_entry_part(line);
    std::string_view second = take_entry_part(line);
    std::string_view third = take_entry_part(line);
    if (!third.empty() && is_one_of(to_lower(second), "equ .equ set")) {
        assignment = true;
        second = std::exchange(third, take_entry_part(line));
    }
    if (!third.empty()) {
        return {};
    }
    const auto entry = [](std::string_view name, std::string_view digits, bool assigned) {
        const auto value = value_of(digits, assigned);
        return value && is_name(name) ? std::optional{Entry{name, *value, digits}} : std::nullopt;
    };
    const auto name_first = entry(first, second, assignment);
    return {name_first, name_first && assignment ? std::nullopt : entry(second, first, false)};
}

// Above zero if most of the lines that can be read only one way start with the name.
int lead_of_names_first(std::string_view text) {
    constexpr int decisive = 100;
    int lead = 0;
    LineReader lines{text};
    for (auto line = lines.next(); line && std::abs(lead) < decisive; line = lines.next()) {
        const Readings readings = parse_entry(without_comment(*line));
        lead += (readings.name_first ? 1 : 0) - (readings.value_first ? 1 : 0);
    }
    return lead;
}

Result<> read_plain_list(std::string_view text, SymbolFileBuilder& out) {
    const int lead = lead_of_names_first(text);
    LineReader lines{text};
    while (const auto line = lines.next()) {
        const std::string_view content = without_comment(*line);
        const auto [name_first, value_first] = parse_entry(content);
        if (name_first && value_first && lead == 0) {
            return Error{fmt::format("is ambiguous: in line {}, {}, put a $ before the address",
                                     lines.number(), quoted_excerpt(content))};
        }
        if (const auto entry =
                name_first && (lead > 0 || !value_first) ? name_first : value_first) {
            is_local_name(entry->name) ? out.add_orphan(entry->name, entry->value)
                                       : out.add_label_or_constant(entry->name, entry->value);
        } else if (!content.empty()) {
            out.skip_line(lines.number(), content);
        }
    }
    out.mark_dotted_locals();
    return {};
}

// Short words such as "add" and "face" are no sign of an address, unless a colon follows.
bool is_plainly_an_entry(std::string_view line) {
    const auto plain = [](const std::optional<Entry>& entry) {
        constexpr std::size_t address_digits = 6;
        return entry && (entry->digits.size() >= address_digits || entry->digits.starts_with('$') ||
                         std::ranges::any_of(entry->digits, is_decimal_digit));
    };
    const Readings readings = parse_entry(line);
    const bool as_in_log = readings.value_first && take_word(line).ends_with(':');
    return as_in_log || plain(readings.name_first) || plain(readings.value_first);
}

bool is_plain_list(std::string_view text) {
    return most_lines(text, is_plainly_an_entry, without_comment);
}

}  // namespace

const SymbolReader plain_list{
    .format = "plain list", .recognises = is_plain_list, .read = read_plain_list, .partial = true};

}  // namespace scarab::symbol_readers

// A symbol to a line, as convsym and people write them: "18E: name", "name: equ $18E",
// "name=0x18E".
#include <algorithm>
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
};

std::string_view without_comment(std::string_view line) {
    line = trimmed(line.substr(0, std::min(line.find_first_of(";#"), line.find("//"))));
    return line.starts_with('*') ? "" : line;
}

std::string_view take_field(std::string_view& line) {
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
    // Short words such as "add" and "face" are not addresses.
    constexpr std::size_t address_digits = 6;
    if (word.size() < address_digits && std::ranges::none_of(word, is_digit)) {
        return std::nullopt;
    }
    const bool suffix = word.ends_with('h') || word.ends_with('H');
    return hex_value(word.substr(0, word.size() - (suffix && is_digit(word[0]) ? 1 : 0)));
}

std::optional<Entry> parse_entry(std::string_view line) {
    bool assignment = line.find('=') != std::string_view::npos;
    const std::string_view first = take_field(line);
    std::string_view second = take_field(line);
    std::string_view third = take_field(line);
    if (!third.empty() && is_one_of(to_lower(second), "equ .equ set")) {
        assignment = true;
        second = std::exchange(third, take_field(line));
    }
    if (!third.empty()) {
        return std::nullopt;
    }
    const auto entry = [](std::string_view name, std::optional<u32> value) {
        return value && is_name(name) ? std::optional{Entry{name, *value}} : std::nullopt;
    };
    const auto name_first = entry(first, value_of(second, assignment));
    const auto value_first = entry(second, value_of(first, false));
    return name_first && (assignment || !value_first) ? name_first : value_first;
}

Result<> read(std::string_view text, SymbolFileBuilder& out) {
    LineReader lines{text};
    while (const auto line = lines.next()) {
        const std::string_view content = without_comment(*line);
        if (const auto entry = parse_entry(content)) {
            is_local_name(entry->name) ? out.add_orphan(entry->name, entry->value)
                                       : out.add_label_or_constant(entry->name, entry->value);
        } else if (!content.empty()) {
            out.skip_line(lines.number(), content);
        }
    }
    out.mark_dotted_locals();
    return {};
}

bool recognises(std::string_view text) {
    return most_lines(
        text, [](std::string_view line) { return parse_entry(line).has_value(); }, without_comment);
}

}  // namespace

const SymbolReader plain_list{
    .format = "plain list", .recognises = recognises, .read = read, .partial = true};

}  // namespace scarab::symbol_readers

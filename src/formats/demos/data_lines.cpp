#include "formats/demos/data_lines.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/demos/pad_lines.hpp"

namespace scarab::demos {

namespace {

Result<> add_data_line(std::string_view line, Bytes& bytes) {
    line = line.substr(0, line.find(';'));
    if (trimmed(line).starts_with('*')) {
        return {};
    }
    // A label ends in a colon, or else starts its line.
    const std::size_t colon = line.find(':');
    const bool may_be_label =
        colon == std::string_view::npos && !line.starts_with(' ') && !line.starts_with('\t');
    line.remove_prefix(colon + 1);
    std::string directive = to_lower(take_word(line));
    if (may_be_label && directive != "dc.b") {
        directive = to_lower(take_word(line));
    }
    if (directive.empty() || directive == "even") {
        return {};
    }
    if (directive != "dc.b") {
        return Error{fmt::format("expected dc.b, not {}", quoted_excerpt(directive))};
    }
    do {
        const std::string_view item = line.substr(0, line.find(','));
        const auto number = assembler_number(trimmed(item));
        if (!number || *number > 0xFF) {
            return Error{
                fmt::format("{} is not a number from 0 to 255", quoted_excerpt(trimmed(item)))};
        }
        bytes.push_back(static_cast<u8>(*number));
        line.remove_prefix(std::min(item.size() + 1, line.size()));
    } while (!line.empty());
    return {};
}

}  // namespace

std::optional<u32> assembler_number(std::string_view text) {
    if (text.starts_with("0x") || text.starts_with("0X")) {
        return whole_number<u32>(text.substr(2), 16);
    }
    if (text.starts_with('$') || text.starts_with('%')) {
        return whole_number<u32>(text.substr(1), text[0] == '$' ? 16 : 2);
    }
    return whole_number<u32>(text);
}

std::string data_lines(std::span<const u8> bytes, std::string_view comment) {
    constexpr std::size_t bytes_a_line = 16;
    std::string text = "; " + printable(comment);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        text += index % bytes_a_line == 0 ? "\n\tdc.b\t" : ",";
        text += fmt::format("${:02X}", bytes[index]);
    }
    return text + "\n\teven\n";
}

Result<Bytes> parse_data_lines(std::string_view text) {
    Bytes bytes;
    LineReader lines{text};
    while (const auto line = lines.next()) {
        if (const auto added = add_data_line(*line, bytes); !added) {
            return line_error(lines.number(), added.error());
        }
    }
    return bytes;
}

}  // namespace scarab::demos

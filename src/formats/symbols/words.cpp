#include "formats/symbols/words.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace scarab::symbol_words {

namespace {

bool is_ascii(char letter) {
    return static_cast<u8>(letter) < 0x80;
}

}  // namespace

std::string_view columns(std::string_view line, std::size_t first, std::size_t count) {
    return line.substr(std::min(first, line.size()), count);
}

std::string with_tabs_expanded(std::string_view text, std::size_t end_column) {
    constexpr std::size_t tab_width = 8;
    std::string spaced;
    spaced.reserve(text.size());
    std::size_t column = 0;
    for (const char letter : text) {
        if (letter == '\t' && column < end_column) {
            const std::size_t width = tab_width - column % tab_width;
            spaced.append(width, ' ');
            column += width;
        } else {
            spaced += letter;
            const bool is_inside_letter = (letter & 0xC0) == 0x80;  // of UTF-8
            column = letter == '\n' || letter == '\r' ? 0 : column + (is_inside_letter ? 0 : 1);
        }
    }
    return spaced;
}

std::string_view first_line(std::string_view text) {
    LineReader lines{text};
    while (const auto line = lines.next()) {
        if (!trimmed(*line).empty()) {
            return *line;
        }
    }
    return {};
}

bool is_one_of(std::string_view word, std::string_view list) {
    while (!list.empty()) {
        const std::size_t length = std::min(list.find(' '), list.size());
        if (list.substr(0, length) == word) {
            return true;
        }
        list = columns(list, length + 1);
    }
    return false;
}

std::optional<u32> hex_value(std::string_view digits) {
    const auto value = whole_number<u64>(digits, 16);
    return value ? std::optional{static_cast<u32>(*value)} : std::nullopt;
}

std::optional<int> decimal_value(std::string_view digits) {
    return digits.starts_with('-') ? std::nullopt : whole_number<int>(digits);
}

bool is_name(std::string_view word) {
    const auto belongs = [](char letter) {
        return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || is_decimal_digit(letter) ||
               !is_ascii(letter) ||
               std::string_view{"_.@?$"}.find(letter) != std::string_view::npos;
    };
    return !word.empty() && !is_decimal_digit(word[0]) && word[0] != '$' && word != "." &&
           std::ranges::all_of(word, belongs);
}

std::string displayable(std::string_view text) {
    using Json = nlohmann::json;
    const auto quoted = Json(printable(text)).dump(-1, ' ', false, Json::error_handler_t::replace);
    // With no control characters left, only quotes and backslashes were escaped.
    std::string plain;
    for (std::size_t index = 1; index + 1 < quoted.size(); ++index) {
        index += quoted[index] == '\\' ? 1 : 0;
        plain += quoted[index];
    }
    return plain;
}

}  // namespace scarab::symbol_words

#include "base/text.hpp"

#include <algorithm>

#include "base/integers.hpp"

namespace scarab {

namespace {

constexpr std::string_view blanks = " \t\f\v";

}  // namespace

std::string printable(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        const auto code = static_cast<u8>(letter);
        // U+0080 to U+009F are controls too, and UTF-8 writes them as C2 80 to C2 9F.
        if (safe.ends_with('\xC2') && code >= 0x80 && code < 0xA0) {
            safe.back() = '?';
        } else {
            safe += code < 0x20 || code == 0x7F ? '?' : letter;
        }
    }
    return safe;
}

std::string_view first_letters(std::string_view text, std::size_t size) {
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) {
        --size;
    }
    return text.substr(0, size);
}

std::string quoted_excerpt(std::string_view text) {
    constexpr std::size_t longest = 24;
    const std::string_view start = first_letters(text, longest);
    return '"' + printable(start) + (start.size() < text.size() ? "...\"" : "\"");
}

std::string to_lower(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](char letter) { return to_lower(letter); });
    return lower;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text.remove_prefix(word.size());
    return word;
}

std::string_view take_field(std::string_view& text, std::string_view separators) {
    const std::string_view field = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

std::optional<std::string_view> LineReader::next() {
    if (rest_.empty()) {
        return std::nullopt;
    }
    // `find_first_of` would make a library call for each letter.
    const auto ends_line = [](char letter) { return letter == '\r' || letter == '\n'; };
    const std::string_view line{rest_.begin(), std::ranges::find_if(rest_, ends_line)};
    rest_.remove_prefix(line.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++number_;
    return line;
}

}  // namespace scarab

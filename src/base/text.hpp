#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace scarab {

// Text from a file, with '?' for each control character, so that it cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

// At most so many bytes, without cutting a letter of UTF-8 in two.
[[nodiscard]] std::string_view first_letters(std::string_view text, std::size_t size);

// The start of some text, printable and in quotes, for an error message.
[[nodiscard]] std::string quoted_excerpt(std::string_view text);

[[nodiscard]] constexpr bool is_decimal_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

// Of ASCII letters alone, whatever the locale.
[[nodiscard]] constexpr char to_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
[[nodiscard]] std::string to_lower(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

// Nothing unless all of `digits` is one number that fits.
template <typename Number>
[[nodiscard]] std::optional<Number> whole_number(std::string_view digits, int base = 10) {
    Number value = 0;
    const char* end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
    return error == std::errc{} && stop == end ? std::optional{value} : std::nullopt;
}

// Removes the first word from `text` and returns it; empty when only blanks are left.
std::string_view take_word(std::string_view& text);
// Removes all up to and including the first of `separators`, and gives what was before it.
std::string_view take_field(std::string_view& text, std::string_view separators);

// Lines may end in LF, CR LF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text) : rest_{text} {}

    std::optional<std::string_view> next();
    // Of the line last returned, from 1.
    [[nodiscard]] int number() const { return number_; }

private:
    std::string_view rest_;
    int number_ = 0;
};

}  // namespace scarab

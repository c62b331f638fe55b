#include "debugger/expressions/scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::debugger {

namespace {

constexpr bool is_alphanumeric(char letter) {
    return is_decimal_digit(letter) || (to_lower(letter) >= 'a' && to_lower(letter) <= 'z');
}

constexpr bool continues_a_name(char letter) {
    return is_alphanumeric(letter) || std::string_view{"_.@$"}.find(letter) != std::string::npos ||
           static_cast<u8>(letter) >= 0x80;
}

constexpr bool continues_a_member(char letter) {
    return continues_a_name(letter) && letter != '.';
}

std::string_view leading_run(std::string_view text, bool (*belongs)(char), std::size_t from = 0) {
    return {text.begin(), std::find_if_not(text.begin() + from, text.end(), belongs)};
}

Error number_error(std::string_view word, std::string_view digits, int base) {
    const std::string_view allowed = std::string_view{"0123456789abcdef"}.substr(0, base);
    if (!digits.empty() && to_lower(digits).find_first_not_of(allowed) == std::string::npos) {
        return {fmt::format("{} does not fit in 64 bits", quoted_excerpt(word))};
    }
    if (base == 10 && whole_number<u32>(word, 16)) {
        return {fmt::format("{} is not a number; for hex write ${}", quoted_excerpt(word), word)};
    }
    return {fmt::format("{} is not a number", quoted_excerpt(word))};
}

}  // namespace

std::optional<SizeSuffix> size_suffix(std::string_view text) {
    const std::string suffix = to_lower(text);
    const bool is_signed = suffix.starts_with(".s");
    if (!suffix.starts_with('.') || suffix.size() != (is_signed ? 3 : 2)) {
        return std::nullopt;
    }
    const std::size_t rank = std::string_view{"bwl"}.find(suffix.back());
    return rank < 3 ? std::optional{SizeSuffix{8U << rank, is_signed}} : std::nullopt;
}

bool is_c_name(std::string_view name) {
    return !name.empty() && !is_decimal_digit(name[0]) && name[0] != '$' &&
           std::ranges::all_of(name, continues_a_member);
}

std::string signed_hex(s64 value) {
    const auto raw = static_cast<u64>(value);
    return value < 0 ? fmt::format("-${:X}", -raw) : fmt::format("${:X}", raw);
}

std::string_view after_brackets(std::string_view text) {
    int depth = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
        depth += text[index] == '(' || text[index] == '[' ? 1 : 0;
        depth -= text[index] == ')' || text[index] == ']' ? 1 : 0;
        if (depth == 0) {
            return text.substr(index + 1);
        }
    }
    return {};
}

ExpressionScanner::ExpressionScanner(std::string_view text) : text_{trimmed(text)}, rest_{text_} {}

std::string_view ExpressionScanner::rest() const {
    return trimmed(rest_);
}

std::string_view ExpressionScanner::name_with_question_marks() const {
    return leading_run(rest(),
                       [](char letter) { return continues_a_name(letter) || letter == '?'; });
}

bool ExpressionScanner::take(std::string_view symbol) {
    const bool found = rest().starts_with(symbol);
    if (found) {
        rest_ = rest().substr(symbol.size());
    }
    return found;
}

std::string_view ExpressionScanner::attached_word() const {
    return rest_.starts_with('.') ? leading_run(rest_, continues_a_member, 1) : "";
}

void ExpressionScanner::give_back(std::size_t count) {
    rest_ = text_.substr(text_.size() - rest_.size() - count);
}

std::string_view ExpressionScanner::take_member(std::string_view wanted) {
    const std::string_view name = leading_run(rest(), continues_a_member);
    if (name.empty()) {
        fail_expecting(wanted);
    }
    take(name);
    return name;
}

void ExpressionScanner::expect(std::string_view symbol) {
    if (!take(symbol)) {
        fail_expecting(quoted_excerpt(symbol));
    }
}

void ExpressionScanner::expect_end() const {
    if (rest().starts_with(')') || rest().starts_with(']')) {
        throw Error{fmt::format("\"{}\" closes nothing", rest().front())};
    }
    if (!rest().empty()) {
        fail_expecting("an operator");
    }
}

void ExpressionScanner::fail_expecting(std::string_view wanted) const {
    if (text_.empty()) {
        throw Error{fmt::format("expected {}", wanted)};
    }
    if (rest().empty()) {
        throw Error{fmt::format("expected {} at the end of {}", wanted, quoted_excerpt(text_))};
    }
    const bool meant_equal = rest().starts_with('=') && !rest().starts_with("==");
    throw Error{fmt::format("expected {} at {}{}", wanted, quoted_excerpt(rest()),
                            meant_equal ? "; to compare, write ==" : "")};
}

std::optional<s64> ExpressionScanner::take_number() {
    const std::string_view text = rest();
    if (text.starts_with('\'')) {
        return take_characters();
    }
    if (text.empty() || !(is_decimal_digit(text[0]) || text[0] == '$' || text[0] == '%')) {
        return std::nullopt;
    }
    const std::string_view word = leading_run(text, is_alphanumeric, 1);
    const std::size_t prefix = to_lower(word).starts_with("0x") ? 2 : !is_decimal_digit(word[0]);
    const int base = prefix == 0 ? 10 : word[0] == '%' ? 2 : 16;
    std::string_view digits = word.substr(prefix);
    digits = digits.substr(0, digits.find_last_not_of("uUlL") + 1);  // as in C's 10UL
    const std::optional<u64> value = whole_number<u64>(digits, base);
    if (!value) {
        throw number_error(word, digits, base);
    }
    take(word);
    return static_cast<s64>(*value);
}

s64 ExpressionScanner::take_characters() {
    const std::string_view characters = take_between('\'');
    if (characters.empty() || characters.size() > 4) {
        throw Error{fmt::format("{} must have one to four characters", quoted_excerpt(characters))};
    }
    if (characters.size() == 2 && characters[0] == '\\') {
        constexpr std::string_view escapes = "0tnr\\";
        if (const std::size_t index = escapes.find(characters[1]);
            index != std::string_view::npos) {
            return std::array{'\0', '\t', '\n', '\r', '\\'}[index];
        }
    }
    s64 value = 0;
    for (const char letter : characters) {
        value = value << 8 | static_cast<u8>(letter);
    }
    return value;
}

std::optional<std::string_view> ExpressionScanner::take_name() {
    const std::string_view text = rest();
    std::string_view name = leading_run(text, continues_a_name);
    if (name.empty() || is_decimal_digit(name[0]) || name[0] == '$') {
        return std::nullopt;
    }
    // The Z80's second set of registers.
    if (text.substr(name.size()).starts_with('\'')) {
        name = text.substr(0, name.size() + 1);
    }
    take(name);
    return name;
}

std::optional<std::string_view> ExpressionScanner::take_quoted_name() {
    return rest().starts_with('`') ? std::optional{take_between('`')} : std::nullopt;
}

std::string_view ExpressionScanner::take_between(char quote) {
    const std::string_view text = rest();
    const std::size_t end = text.find(quote, 1);
    if (end == std::string_view::npos) {
        throw Error{fmt::format("{} lacks its closing {}", quoted_excerpt(text), quote)};
    }
    rest_ = text.substr(end + 1);
    return text.substr(1, end - 1);
}

std::optional<Space> ExpressionScanner::take_space() {
    const std::string_view word = leading_run(rest(), is_alphanumeric);
    const std::string_view after = rest().substr(word.size());
    if (!after.starts_with(':') || after.starts_with("::")) {
        return std::nullopt;
    }
    const auto* const space = std::ranges::find(all_spaces, to_lower(word), space_name);
    if (space == all_spaces.end()) {
        throw Error{fmt::format("{} is not one of m68k, z80, vram, cram, vsram and sram",
                                quoted_excerpt(word))};
    }
    rest_ = rest().substr(word.size() + 1);
    return *space;
}

std::optional<SizeSuffix> ExpressionScanner::take_size() {
    if (!rest_.starts_with('.')) {
        return std::nullopt;
    }
    const std::string_view word = leading_run(rest_, is_alphanumeric, 1);
    const std::optional<SizeSuffix> size = size_suffix(word);
    if (!size) {
        throw Error{fmt::format("{} is not one of the sizes .b, .w, .l, .sb, .sw and .sl",
                                quoted_excerpt(word))};
    }
    take(word);
    return size;
}

}  // namespace scarab::debugger

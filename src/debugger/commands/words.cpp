#include "debugger/commands/words.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view infix_signs = "+-*/%&|^<>=?:";

bool is_one_of(char letter, std::string_view letters) {
    return letters.find(letter) != nowhere;
}

// The first position outside brackets and quotes that `wanted` accepts, or npos.
std::size_t find_outside_brackets(std::string_view text, auto wanted) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // The apostrophe of a register such as hl' opens nothing.
        if (is_one_of(text[i], "'`") && (i == 0 || !is_name_letter(text[i - 1]))) {
            i = std::min(text.find(text[i], i + 1), text.size());
        } else if (text[i] == '"') {
            i += std::min(closing_quote(text.substr(i)), text.size());
        } else if (is_one_of(text[i], "([")) {
            ++depth;
        } else if (is_one_of(text[i], ")]")) {
            --depth;
        } else if (depth <= 0 && wanted(i)) {
            return i;
        }
    }
    return nowhere;
}

// Whether the blank between these lies inside one expression.
bool blank_joins(std::string_view before, std::string_view after) {
    if (is_one_of(before.back(), infix_signs) || is_one_of(before.back(), "!~")) {
        return true;
    }
    if (after.size() < 2) {
        return false;
    }
    // "/tmp/file" and "%101" are arguments of their own.
    if (is_one_of(after[0], "/%")) {
        return is_one_of(after[1], " \t");
    }
    return is_one_of(after[0], infix_signs) || after.starts_with("!=");
}

}  // namespace

std::string_view take_expression(std::string_view& text) {
    text = trimmed(text);
    const std::size_t end = find_outside_brackets(text, [&](std::size_t i) {
        return is_one_of(text[i], " \t") &&
               !blank_joins(trimmed(text.substr(0, i)), trimmed(text.substr(i)));
    });
    const std::string_view expression = text.substr(0, end);
    text.remove_prefix(expression.size());
    return expression;
}

std::size_t closing_quote(std::string_view text) {
    for (std::size_t i = 1; i < text.size(); ++i) {
        if (text[i] == '"' && text[i - 1] != '\\') {
            return i;
        }
    }
    return nowhere;
}

std::string as_quotation(std::string_view text) {
    std::string quotation = "\"";
    for (const char letter : text) {
        quotation.append(letter == '"' ? "\\" : "") += letter;
    }
    return quotation + '"';
}

std::size_t assignment_sign(std::string_view text) {
    return find_outside_brackets(text, [&](std::size_t i) { return text[i] == '='; });
}

bool is_name_letter(char letter) {
    return !is_one_of(letter, infix_signs) && !is_one_of(letter, " \t()[]{}!~,\"'");
}

}  // namespace scarab::debugger::commands

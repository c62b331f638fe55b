#include "ui/workspace/syntax.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "machine/registers.hpp"

namespace scarab::ui {

namespace {

constexpr auto c_keywords = std::to_array<std::string_view>(
    {"bool",  "break",    "case",   "char",   "const",  "continue", "default", "do",    "else",
     "enum",  "extern",   "for",    "goto",   "if",     "inline",   "int",     "long",  "return",
     "short", "signed",   "sizeof", "static", "struct", "switch",   "typedef", "union", "unsigned",
     "void",  "volatile", "while",  "u8",     "u16",    "u32",      "s8",      "s16",   "s32"});

bool is_word_letter(char letter) {
    return (to_lower(letter) >= 'a' && to_lower(letter) <= 'z') || is_decimal_digit(letter) ||
           letter == '_' || letter == '@' || static_cast<u8>(letter) >= 0x80;
}

bool starts_comment(std::string_view line, std::size_t at, Language language) {
    const std::string_view rest = line.substr(at);
    const bool first = trimmed(line.substr(0, at)).empty();
    if (language == Language::Operands) {
        return false;
    }
    if (rest.starts_with("//") || rest.starts_with("/*") ||
        (first && (rest.starts_with("* ") || rest.starts_with("*/") || rest == "*"))) {
        return true;
    }
    // To GNU as a bar starts a comment, and to the others it is an operator.
    const bool bar = rest.starts_with('|') && (first || line.substr(0, at).ends_with("  "));
    return language == Language::Assembly && (rest.starts_with(';') || bar);
}

Token::Kind kind_of_word(std::string_view word, Language language, Processor cpu) {
    if (is_decimal_digit(word.front()) || word.front() == '$') {
        return Token::Kind::Number;
    }
    if (language == Language::C) {
        return std::ranges::find(c_keywords, word) != c_keywords.end() ? Token::Kind::Keyword
                                                                       : Token::Kind::Name;
    }
    return find_register(word, cpu) != nullptr ? Token::Kind::Register : Token::Kind::Name;
}

Token token_at(std::string_view line, std::size_t at, Language language, Processor cpu) {
    const std::string_view rest = line.substr(at);
    if (starts_comment(line, at, language)) {
        return {Token::Kind::Comment, rest};
    }
    if (rest.front() == '"') {
        return {Token::Kind::Text, rest.substr(0, std::min(rest.find('"', 1), rest.size()) + 1)};
    }
    if (!is_word_letter(rest.front()) && rest.front() != '$') {
        return {Token::Kind::Plain, rest.substr(0, 1)};
    }
    const std::string_view word{rest.begin(),
                                std::find_if_not(rest.begin() + 1, rest.end(), is_word_letter)};
    const bool is_size = word.size() == 1 && at > 0 && line[at - 1] == '.';
    return {
        is_size && language != Language::C ? Token::Kind::Plain : kind_of_word(word, language, cpu),
        word};
}

// The first word that is not in the first column and has no colon.
std::string_view mnemonic_of(std::string_view line) {
    for (std::string_view rest = line; !rest.empty();) {
        const std::string_view word = take_word(rest);
        if (word.data() != line.data() && !word.ends_with(':')) {
            return word;
        }
    }
    return {};
}

}  // namespace

Language language_of(std::string_view file) {
    const std::string name = to_lower(file);
    const auto endings = std::to_array<std::string_view>({".c", ".h", ".cpp", ".hpp", ".cc"});
    return std::ranges::any_of(endings, [&](auto ending) { return name.ends_with(ending); })
               ? Language::C
               : Language::Assembly;
}

std::vector<Token> tokens_of(std::string_view line, Language language, Processor cpu) {
    const std::string_view mnemonic = language == Language::Assembly ? mnemonic_of(line) : "";
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < line.size(); at += tokens.back().text.size()) {
        tokens.push_back(token_at(line, at, language, cpu));
        if (&line[at] == mnemonic.data() && tokens.back().kind != Token::Kind::Comment) {
            tokens.back() = {Token::Kind::Keyword, mnemonic};
        }
    }
    return tokens;
}

}  // namespace scarab::ui

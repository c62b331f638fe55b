// The words and numbers of an expression. What cannot be read is thrown as an `Error`.
#pragma once

#include <optional>
#include <string_view>

#include "base/location.hpp"
#include "base/result.hpp"

namespace scarab::debugger {

inline constexpr std::size_t expression_length_limit = 2000;

// Such as ".w", or ".sw" to extend the sign.
struct SizeSuffix {
    unsigned bits = 0;
    bool is_signed = false;
};

// `text` includes the dot.
[[nodiscard]] std::optional<SizeSuffix> size_suffix(std::string_view text);

// Whether an expression takes it as one name. A file may call a variable anything.
[[nodiscard]] bool is_c_name(std::string_view name);
// "$1F" or "-$1F".
[[nodiscard]] std::string signed_hex(s64 value);

// What follows the bracket that closes the one that `text` starts with.
[[nodiscard]] std::string_view after_brackets(std::string_view text);

class ExpressionScanner {
public:
    explicit ExpressionScanner(std::string_view text);

    // What is left, from the next character that is not a blank.
    [[nodiscard]] std::string_view rest() const;
    [[nodiscard]] std::string_view name_with_question_marks() const;
    // A dot and the name after it, if nothing stands before them.
    [[nodiscard]] std::string_view attached_word() const;
    bool take(std::string_view symbol);
    // The end of what was last taken.
    void give_back(std::size_t count);
    // A name as C has them, without dots.
    std::string_view take_member(std::string_view wanted);
    void expect(std::string_view symbol);
    void expect_end() const;
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

    // Each of these gives nothing, and stays where it is, if something else comes next.
    std::optional<s64> take_number();
    std::optional<std::string_view> take_name();
    std::optional<std::string_view> take_quoted_name();
    // Such as "vram:".
    std::optional<Space> take_space();
    // Only straight after what it applies to.
    std::optional<SizeSuffix> take_size();

private:
    std::string_view take_between(char quote);
    s64 take_characters();

    std::string_view text_;
    std::string_view rest_;
};

}  // namespace scarab::debugger

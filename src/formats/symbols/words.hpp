// The pieces that symbol files are written in.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/integers.hpp"
#include "base/text.hpp"

namespace scarab::symbol_words {

// Like `substr`, but empty past the end.
[[nodiscard]] std::string_view columns(std::string_view line, std::size_t first,
                                       std::size_t count = std::string_view::npos);
// With spaces for the tabs that lie before that column of a line. Tabs stop at every eighth.
[[nodiscard]] std::string with_tabs_expanded(std::string_view text,
                                             std::size_t end_column = std::string_view::npos);
// The first line that is not blank.
[[nodiscard]] std::string_view first_line(std::string_view text);
// `list` holds words between single spaces.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view list);

// The low 32 bits of up to 64, with no prefix.
[[nodiscard]] std::optional<u32> hex_value(std::string_view digits);
// Not negative.
[[nodiscard]] std::optional<int> decimal_value(std::string_view digits);

// Whether an assembler could take this for a symbol's name.
[[nodiscard]] bool is_name(std::string_view word);
[[nodiscard]] constexpr bool is_local_name(std::string_view name) {
    return name.starts_with('@') || name.starts_with('.');
}

// Printable, with U+FFFD for whatever is not UTF-8, such as a DOS code page's letters.
[[nodiscard]] std::string displayable(std::string_view text);
// Only such text can be stored in JSON.
[[nodiscard]] inline bool is_utf8(std::string_view text) {
    return displayable(text) == printable(text);
}

}  // namespace scarab::symbol_words

// Where one argument of a command ends and the next begins.
#pragma once

#include <string_view>

namespace scarab::debugger::commands {

// Removes the first expression from `text` and returns it. Blanks do not end it inside brackets or
// quotes, or beside an operator: "a0 + 4 16" holds two.
std::string_view take_expression(std::string_view& text);

// Where the quotation that starts `text` is closed, or npos. \" does not close it.
[[nodiscard]] std::size_t closing_quote(std::string_view text);

// In double quotes, so that it is one argument whatever it holds.
[[nodiscard]] std::string as_quotation(std::string_view text);
// Where the "=" of an assignment is, or npos.
[[nodiscard]] std::size_t assignment_sign(std::string_view text);

// True for what labels, registers and numbers are made of.
[[nodiscard]] bool is_name_letter(char letter);

}  // namespace scarab::debugger::commands

// Cuts a line of code into the pieces that get different colours.
#pragma once

#include <string_view>
#include <vector>

#include "base/flow.hpp"

namespace scarab::ui {

enum class Language : u8 { Operands, Assembly, C };

struct Token {
    enum class Kind : u8 { Plain, Keyword, Register, Number, Name, Text, Comment };

    Kind kind = Kind::Plain;
    std::string_view text;
};

[[nodiscard]] Language language_of(std::string_view file);
// Together they are the whole line.
[[nodiscard]] std::vector<Token> tokens_of(std::string_view line, Language language, Processor cpu);

}  // namespace scarab::ui

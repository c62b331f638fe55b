// What the listings share: source statements beside addresses and bytes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "formats/symbols/builder.hpp"

namespace scarab {

struct Statement {
    std::string_view label;
    std::string operation;  // in lower case, without its size
    std::string_view operands;

    explicit Statement(std::string_view source);

    [[nodiscard]] bool defines_label() const;
};

// Records hex `digits` as what `line` of `source` put at `address`, or `only_first` there.
void add_listed_bytes(SymbolFileBuilder& out, u32 address, std::string_view digits, u32 source,
                      int line, bool only_first = false);

// Follows macro definitions, whose labels are not yet labels.
class MacroDepth {
public:
    // True for each statement from "macro" to "endm".
    bool is_in_definition(const Statement& statement);

private:
    int depth_ = 0;
};

// A listing of ASM68K or SNASM68K. They have no table of symbols and do not say which file a line
// is from, so labels come from the statements, and the listing stands in for the source.
class SnListingBody {
public:
    explicit SnListingBody(SymbolFileBuilder& out) : out_{out}, source_{out.source("")} {}

    // `line` is the listing's own.
    void statement(int line, std::string_view text, std::optional<u32> address,
                   std::optional<u32> equate);
    // Made by the last statement.
    void bytes(u32 address, std::string_view digits);
    void finish();

private:
    bool is_placed(u32 address);

    SymbolFileBuilder& out_;
    u32 source_;
    int line_ = 0;
    std::string operation_;  // of the last statement
    MacroDepth macros_;
    std::string_view parent_;
    std::map<std::string_view, u32> constants_;  // the last value of each
    std::string section_;
    std::map<std::string, bool> placed_sections_;
    bool has_bytes_ = false;
};

}  // namespace scarab

// Reads C objects now, and puts them in words.
#pragma once

#include "debugger/expressions/parser.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::debugger {

class Describer {
public:
    // The objects must be `parser`'s.
    Describer(ExpressionParser& parser, const Inspector& inspector, std::size_t frame)
        : parser_{parser}, inspector_{inspector}, frame_{frame} {}

    Variable describe(const CObject& object, std::string name, std::string expression);
    std::vector<Variable> children(const CObject& object, const std::string& expression, u32 first,
                                   u32 count);

    // Nothing if it is missing, or lies in a port or a gap.
    std::optional<s64> content(const CObject& object);
    [[nodiscard]] std::optional<Location> place_of(const CObject::Piece& piece) const;

private:
    // What has its children: itself, or what it points to.
    std::optional<CObject> parent_for(const CObject& object);
    void write(const CObject& object, std::string& text, int depth);
    void write_parts(const CObject& object, std::string& text, int depth);
    [[nodiscard]] std::string pointer_text(const CType& target, u32 value) const;
    [[nodiscard]] std::string string_at(Location start, u32 room) const;

    ExpressionParser& parser_;
    const Inspector& inspector_;
    std::size_t frame_;
};

}  // namespace scarab::debugger

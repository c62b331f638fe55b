// The user's labels and comments, which move with the symbols that they lie near.
#pragma once

#include <string>
#include <vector>

#include "debugger/project.hpp"
#include "debugger/symbols/symbol_table.hpp"

namespace scarab::debugger {

// Places are given without mirrors. Empty text removes a note.
struct Notebook {
    static constexpr std::size_t longest_comment = 1000;

    std::vector<Note> labels;
    std::vector<Note> comments;

    Result<> set_label(Location where, const std::string& name, SymbolTable& symbols);
    Result<> set_comment(Location where, const std::string& text, const SymbolTable& symbols);
    [[nodiscard]] std::string comment_at(Location where) const;

    // Moves each note to where its anchor now is, and gives the labels to a table that was loaded
    // anew. Returns a warning for each that it refuses.
    std::vector<std::string> attach_to(SymbolTable& symbols);
};

}  // namespace scarab::debugger

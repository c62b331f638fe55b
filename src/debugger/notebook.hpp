// The user's labels and comments, which move with the symbols that they lie near.
#pragma once

#include <map>

#include "debugger/project.hpp"
#include "debugger/symbols/symbol_table.hpp"

namespace scarab::debugger {

// Places are given without mirrors. Empty text removes a note.
class Notebook {
public:
    Notebook() = default;
    explicit Notebook(const Project& project);

    // By place.
    [[nodiscard]] std::vector<Note> labels() const;
    [[nodiscard]] std::vector<Note> comments() const;

    Result<> set_label(Location where, const std::string& name, SymbolTable& symbols);
    Result<> set_comment(Location where, const std::string& text, const SymbolTable& symbols);
    [[nodiscard]] std::string comment_at(Location where) const;

    // Moves each note to where its anchor now is, and gives the labels to a table that was loaded
    // anew. Returns a warning for each that it refuses.
    std::vector<std::string> attach_to(SymbolTable& symbols);

private:
    // By `place_order`. A rebuild or another Scarab may bring two notes to one place, and neither
    // is dropped.
    std::multimap<u64, Note> labels_;
    std::multimap<u64, Note> comments_;
};

}  // namespace scarab::debugger

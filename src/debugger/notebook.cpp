#include "debugger/notebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::debugger {

namespace {

void replace_note(std::vector<Note>& notes, Location where, const std::string& text,
                  const SymbolTable& symbols) {
    std::erase_if(notes, [&](const Note& note) { return note.where == where; });
    if (!text.empty()) {
        notes.push_back({where, symbols.anchor_of(where), text});
    }
}

// An anchor that is missing may come back with the next build.
void follow_anchor(Note& note, const SymbolTable& symbols) {
    if (note.anchor.empty()) {
        note.anchor = symbols.anchor_of(note.where);
    } else {
        note.where = symbols.place_of(note.anchor).value_or(note.where);
    }
}

}  // namespace

Result<> Notebook::set_label(Location where, const std::string& name, SymbolTable& symbols) {
    auto accepted = symbols.set_user_label(where, name);
    if (accepted) {
        replace_note(labels, where, name, symbols);
    }
    return accepted;
}

Result<> Notebook::set_comment(Location where, const std::string& text,
                               const SymbolTable& symbols) {
    if (text.size() > longest_comment) {
        return Error{fmt::format("a comment takes up to {} bytes", longest_comment)};
    }
    replace_note(comments, where, printable(trimmed(text)), symbols);
    return {};
}

std::string Notebook::comment_at(Location where) const {
    const auto found = std::ranges::find(comments, where, &Note::where);
    return found != comments.end() ? printable(found->text) : "";
}

std::vector<std::string> Notebook::attach_to(SymbolTable& symbols) {
    for (auto* notes : {&labels, &comments}) {
        for (Note& note : *notes) {
            follow_anchor(note, symbols);
        }
    }
    std::vector<std::string> warnings;
    for (const Note& label : labels) {
        if (const auto accepted = symbols.set_user_label(label.where, label.text); !accepted) {
            warnings.push_back(fmt::format("Your label {} is out of use: {}.",
                                           quoted_excerpt(label.text), accepted.error().message));
        }
    }
    return warnings;
}

}  // namespace scarab::debugger

#include "debugger/notebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/project_limits.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger {

namespace {

using NotesByPlace = std::multimap<u64, Note>;

NotesByPlace notes_by_place(const std::vector<Note>& notes) {
    NotesByPlace placed;
    for (const Note& note : notes) {
        placed.emplace(place_order(note.where), note);
    }
    return placed;
}

std::vector<Note> notes_in_order(const NotesByPlace& placed) {
    std::vector<Note> notes;
    notes.reserve(placed.size());
    for (const auto& [place, note] : placed) {
        notes.push_back(note);
    }
    return notes;
}

Result<> check_room_for_note(const NotesByPlace& notes, Location where, std::string_view text,
                             std::string_view kind) {
    if (!text.empty() && notes.size() >= most_notes && !notes.contains(place_order(where))) {
        return Error{fmt::format("there can be no more than {} {}", most_notes, kind)};
    }
    return {};
}

void replace_note(NotesByPlace& notes, Location where, const std::string& text,
                  const SymbolTable& symbols) {
    notes.erase(place_order(where));
    if (!text.empty()) {
        notes.emplace(place_order(where), Note{where, symbols.anchor_of(where), text});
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

Notebook::Notebook(const Project& project)
    : labels_{notes_by_place(project.labels)}, comments_{notes_by_place(project.comments)} {}

std::vector<Note> Notebook::labels() const {
    return notes_in_order(labels_);
}

std::vector<Note> Notebook::comments() const {
    return notes_in_order(comments_);
}

Result<> Notebook::set_label(Location where, const std::string& name, SymbolTable& symbols) {
    const Result<> room = check_room_for_note(labels_, where, name, "labels of yours");
    auto accepted = room ? symbols.set_user_label(where, name) : room;
    if (accepted) {
        replace_note(labels_, where, name, symbols);
    }
    return accepted;
}

Result<> Notebook::set_comment(Location where, const std::string& text,
                               const SymbolTable& symbols) {
    // As the project's file will hold it.
    const std::string comment = symbol_words::displayable(trimmed(text));
    if (comment.size() > longest_comment) {
        return Error{fmt::format("a comment takes up to {} bytes", longest_comment)};
    }
    auto room = check_room_for_note(comments_, where, comment, "comments");
    if (room) {
        replace_note(comments_, where, comment, symbols);
    }
    return room;
}

std::string Notebook::comment_at(Location where) const {
    std::string all;
    for (auto [note, end] = comments_.equal_range(place_order(where)); note != end; ++note) {
        all += (all.empty() ? "" : " | ") + note->second.text;
    }
    return printable(all);
}

std::vector<std::string> Notebook::attach_to(SymbolTable& symbols) {
    for (NotesByPlace* notes : {&labels_, &comments_}) {
        for (auto& [place, note] : std::exchange(*notes, {})) {
            follow_anchor(note, symbols);
            notes->emplace(place_order(note.where), std::move(note));
        }
    }
    std::vector<std::string> warnings;
    const Note* in_use = nullptr;
    for (const auto& [place, label] : labels_) {
        const Result<> accepted =
            in_use != nullptr && in_use->where == label.where && in_use->text != label.text
                ? Error{in_use->text + " is at the same place"}
                : symbols.set_user_label(label.where, label.text);
        if (accepted) {
            in_use = &label;
        } else {
            warnings.push_back(fmt::format("Your label {} is out of use: {}.",
                                           quoted_excerpt(label.text), accepted.error().message));
        }
    }
    return warnings;
}

}  // namespace scarab::debugger

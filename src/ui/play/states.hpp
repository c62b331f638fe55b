// Saving and loading states, and starting demos. Each tells its outcome in a notice.
#pragma once

#include <chrono>

#include "player/state_slots.hpp"
#include "ui/play/deck.hpp"

namespace scarab::ui {

[[nodiscard]] StateSlots slots_of(const Frontend& frontend);
// Such as "5 minutes ago".
[[nodiscard]] std::string age_text(std::chrono::seconds age);
[[nodiscard]] std::string age_of(const SlotPreview& preview);

// These work on the deck's slot.
void choose_slot(Frontend& frontend, int slot);
void save_to_slot(Frontend& frontend);
void load_from_slot(Frontend& frontend);
void undo_save(Frontend& frontend);

void undo_load(Frontend& frontend);
void ask_where_to_save_state(Frontend& frontend);

// By its extension.
[[nodiscard]] std::optional<Loadable> as_loadable(const std::filesystem::path& file);
// Success closes any dialog. Without `force`, another game's opens the one that offers it anyway.
void load(Frontend& frontend, const Loadable& loadable, bool force = false);
// Where the game's states or demos go by default.
[[nodiscard]] std::filesystem::path usual_folder(const Frontend& frontend, Loadable::Kind kind);

}  // namespace scarab::ui

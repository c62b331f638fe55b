#include "ui/play/states.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "player/opening.hpp"
#include "ui/frontend.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;

namespace {

void tell_of_state(Frontend& frontend, const Result<>& result, std::string success) {
    result ? frontend.notices.tell("state", std::move(success))
           : frontend.notices.warn("state", result.error().message);
}

void load_under_name(Frontend& frontend, const Loadable& loadable, const std::string& name,
                     bool force) {
    debugger::Session& session = frontend.game->session();
    frontend.deck.shuttle.give_up_seeking(session);
    const bool is_demo = loadable.kind == Loadable::Kind::Demo;
    const Result<> loaded = is_demo ? session.play_demo(loadable.file, force)
                                    : session.load_state(loadable.file, force);
    if (!loaded && loaded.error().message.ends_with(advice_to_force)) {
        const std::string& message = loaded.error().message;
        frontend.deck.offered = loadable;
        frontend.deck.objection = message.substr(0, message.rfind(advice_to_force));
        frontend.dialog = Dialog::LoadAnyway;
        return;
    }
    tell_of_state(frontend, loaded, (is_demo ? "Playing " : "Loaded ") + name);
    if (!loaded) {
        return;
    }
    frontend.dialog = Dialog::None;
    frontend.deck.cheats_since.reset();
    if (is_demo) {
        frontend.deck.overlay.reset();
        if (!frontend.is_debugging() && !frontend.is_running()) {
            frontend.perform(Action::Pause);
        }
    }
}

}  // namespace

StateSlots slots_of(const Frontend& frontend) {
    return StateSlots{frontend.folders.data / "states" / frontend.game->player().shelf()};
}

std::string age_text(std::chrono::seconds age) {
    struct Unit {
        const char* name;
        s64 seconds;
    };
    for (const Unit& unit : {Unit{"day", 24 * 3600L}, Unit{"hour", 3600}, Unit{"minute", 60}}) {
        if (const s64 count = age.count() / unit.seconds; count > 0) {
            return fmt::format("{} {}{} ago", count, unit.name, count == 1 ? "" : "s");
        }
    }
    return "just now";
}

std::string age_of(const SlotPreview& preview) {
    return age_text(std::chrono::duration_cast<std::chrono::seconds>(
        fs::file_time_type::clock::now() - preview.saved_at));
}

void choose_slot(Frontend& frontend, int slot) {
    frontend.deck.slot = slot;
    const auto preview = slots_of(frontend).preview(slot);
    if (!preview) {
        frontend.notices.warn("state", fmt::format("Slot {}: {}", slot, preview.error().message));
    } else if (*preview) {
        frontend.notices.tell("state", fmt::format("Slot {}: frame {}, saved {}", slot,
                                                   (*preview)->frame, age_of(**preview)));
    } else {
        frontend.notices.tell("state", fmt::format("Slot {}: empty", slot));
    }
}

void save_to_slot(Frontend& frontend) {
    const int slot = frontend.deck.slot;
    if (const auto aside = slots_of(frontend).set_aside_if_unreadable(slot)) {
        frontend.notices.warn("old state", *aside);
    }
    const Result<> stored = slots_of(frontend).store(slot, frontend.game->player().state());
    tell_of_state(frontend, stored, fmt::format("Saved to slot {}", slot));
    if (debugger::ScriptHost* const scripts = frontend.game->session().scripts();
        stored && scripts != nullptr) {
        scripts->state_saved(slots_of(frontend).file(slot).string());
    }
}

void load_from_slot(Frontend& frontend) {
    const int slot = frontend.deck.slot;
    const fs::path file = slots_of(frontend).file(slot);
    if (std::error_code ignored; !fs::exists(file, ignored)) {
        frontend.notices.tell("state", fmt::format("Slot {} is empty. {} saves to it.", slot,
                                                   shortcut_name(Action::SaveState)));
        return;
    }
    load_under_name(frontend, {Loadable::Kind::State, file}, fmt::format("slot {}", slot), false);
}

void undo_save(Frontend& frontend) {
    const int slot = frontend.deck.slot;
    tell_of_state(frontend, slots_of(frontend).undo_store(slot),
                  fmt::format("Slot {} holds its earlier state again", slot));
}

void undo_load(Frontend& frontend) {
    frontend.deck.shuttle.give_up_seeking(frontend.game->session());
    frontend.deck.cheats_since.reset();
    tell_of_state(frontend, frontend.game->session().undo_load(), "Back to before the load");
}

void ask_where_to_save_state(Frontend& frontend) {
    const fs::path file =
        frontend.game->fresh_file(usual_folder(frontend, Loadable::Kind::State), ".state");
    frontend.ask(saving_question(
        "Save the state", fmt::format("Frame {}", frontend.game->player().frames_played()), file,
        [&frontend](debugger::Session& session, const std::string& name) {
            Result<> saved = session.save_state(name);
            if (saved) {
                frontend.notices.tell("state", "Saved " + frontend.folders.abbreviate(name));
            }
            return saved;
        }));
}

std::optional<Loadable> as_loadable(const fs::path& file) {
    const std::string extension = to_lower(file.extension().string());
    if (extension == ".demo" || extension == ".gmv" || extension == ".bk2") {
        return Loadable{Loadable::Kind::Demo, file};
    }
    return extension == ".state" ? std::optional{Loadable{Loadable::Kind::State, file}}
                                 : std::nullopt;
}

void load(Frontend& frontend, const Loadable& loadable, bool force) {
    const std::string name = printable(loadable.file.filename().string());
    if (frontend.game) {
        load_under_name(frontend, loadable, name, force);
    } else {
        frontend.notices.warn("state", fmt::format("Open the game that {} is for first", name));
    }
}

fs::path usual_folder(const Frontend& frontend, Loadable::Kind kind) {
    return kind == Loadable::Kind::Demo ? frontend.folders.data / "demos"
                                        : slots_of(frontend).file(1).parent_path();
}

}  // namespace scarab::ui

#include "ui/play/deck.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ui/frontend.hpp"
#include "ui/play/recordings.hpp"
#include "ui/play/states.hpp"

namespace scarab::ui {

namespace {

// For the menu's item, which cannot be held.
constexpr int frames_rewound_at_once = 300;

void enforce_cheats(Frontend& frontend) {
    Deck& deck = frontend.deck;
    Game& game = *frontend.game;
    deck.cheats_since.reset();
    if (!game.player().is_replaying()) {
        game.session().set_cheats(deck.cheat_list.in_force(game.options().play.cheats));
        deck.cheats_since = game.player().frames_played();
    }
}

// A state, a demo or the past may have brought other cheats. Input that lies ahead keeps them.
void restore_cheats(Frontend& frontend) {
    const Player& player = frontend.game->player();
    if (!frontend.deck.cheats_since && frontend.is_running() &&
        player.frames_played() >= player.time_span().input_end) {
        enforce_cheats(frontend);
    }
}

void rewind_at_once(Frontend& frontend) {
    debugger::Session& session = frontend.game->session();
    Shuttle& shuttle = frontend.deck.shuttle;
    shuttle.begin_rewind(session);
    shuttle.rewind(session, frames_rewound_at_once - 1);
    shuttle.end_rewind(session);
}

int slot_chosen_by(Action action) {
    return static_cast<int>(action) - static_cast<int>(Action::Slot1) + 1;
}

}  // namespace

void perform_on_deck(Frontend& frontend, Action action) {
    Deck& deck = frontend.deck;
    switch (action) {
        case Action::SaveState: save_to_slot(frontend); break;
        case Action::LoadState: load_from_slot(frontend); break;
        case Action::UndoSave: undo_save(frontend); break;
        case Action::UndoLoad: undo_load(frontend); break;
        case Action::ShowStates: frontend.dialog = Dialog::States; break;
        case Action::SaveStateFile: ask_where_to_save_state(frontend); break;
        case Action::LoadStateFile: frontend.browse({Errand::Kind::LoadState}); break;
        case Action::Rewind: rewind_at_once(frontend); break;
        case Action::RecordFromPowerOn: record_from_power_on(frontend); break;
        case Action::RecordFromNow:
            frontend.game->player().recording() ? static_cast<void>(finish_demo(frontend))
                                                : record_demo(frontend, Player::From::Present);
            break;
        case Action::SaveDemo: save_demo_so_far(frontend); break;
        case Action::PlayDemo: frontend.browse({Errand::Kind::PlayDemo}); break;
        case Action::TakeOver: take_over(frontend, false); break;
        case Action::RecordOn: take_over(frontend, true); break;
        case Action::Overlay: deck.overlay = !is_on_deck(frontend, action); break;
        case Action::Cheats: frontend.dialog = Dialog::Cheats; break;
        case Action::RecordVideo:
            deck.filming ? static_cast<void>(finish_video(frontend))
                         : record_video(frontend, ".mp4");
            break;
        case Action::RecordLosslessVideo: record_video(frontend, ".mkv"); break;
        case Action::BlendVideo: deck.blends_video = !deck.blends_video; break;
        default: choose_slot(frontend, slot_chosen_by(action)); break;
    }
}

bool can_on_deck(const Frontend& frontend, Action action) {
    const Player& player = frontend.game->player();
    switch (action) {
        case Action::UndoSave: return slots_of(frontend).can_undo_store(frontend.deck.slot);
        case Action::UndoLoad: return frontend.game->session().can_undo_load();
        case Action::RecordFromPowerOn: return !player.recording();
        case Action::TakeOver:
        case Action::RecordOn: return player.frames_played() < player.time_span().input_end;
        case Action::RecordLosslessVideo:
        case Action::BlendVideo: return !frontend.deck.filming;
        default: return true;
    }
}

bool is_on_deck(const Frontend& frontend, Action action) {
    const Deck& deck = frontend.deck;
    const Player& player = frontend.game->player();
    switch (action) {
        case Action::Overlay:
            return deck.overlay.value_or(player.is_replaying() || player.recording() ||
                                         deck.filming);
        case Action::RecordFromNow: return player.recording().has_value();
        case Action::RecordVideo: return deck.filming.has_value();
        case Action::BlendVideo: return deck.blends_video;
        default: return slot_chosen_by(action) == deck.slot;
    }
}

void load_deck(Frontend& frontend) {
    Deck& deck = frontend.deck;
    std::filesystem::path file = frontend.folders.data / "cheats" / frontend.game->player().shelf();
    deck.cheat_list = CheatList::open(file += ".cheats");
    enforce_cheats(frontend);

    const auto count = std::ranges::count(deck.cheat_list.cheats, true, &NamedCheat::on);
    if (const std::string& problem = deck.cheat_list.problem(); !problem.empty()) {
        frontend.notices.warn("cheats", "The list of cheats is not used. " + problem);
    } else if (count > 0 && !frontend.game->player().is_replaying()) {
        frontend.notices.tell(
            "cheats", fmt::format("{} {} on", count, count == 1 ? "cheat is" : "cheats are"));
    }
}

Result<> unload_deck(Frontend& frontend) {
    const Result<> demo = finish_demo(frontend);
    const Result<> video = finish_video(frontend);
    return demo ? video : demo;
}

const Frame* play_frame(Frontend& frontend, Pads pads) {
    const Player& player = frontend.game->player();
    const bool was_replaying = player.is_replaying();
    if (player.frames_played() < frontend.deck.cheats_since) {
        frontend.deck.cheats_since.reset();
    }
    const Frame* const frame = frontend.game->advance(pads);
    if (was_replaying && !player.is_replaying()) {
        frontend.notices.tell("demo", player.departure_frame() ? "The demo has ended, out of step"
                                                               : "The demo has ended");
    }
    if (frame != nullptr) {
        add_to_video(frontend, *frame);
        restore_cheats(frontend);
    }
    return frame;
}

void cheat_list_changed(Frontend& frontend) {
    if (const Result<> stored = frontend.deck.cheat_list.store(); !stored) {
        frontend.notices.warn("cheats", "The cheats are not saved. " + stored.error().message);
    }
    enforce_cheats(frontend);
}

}  // namespace scarab::ui

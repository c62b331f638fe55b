// What a player does with a game besides playing it: states, rewind, demos, cheats and video.
#pragma once

#include <filesystem>
#include <optional>

#include "formats/video_writer.hpp"
#include "ui/actions.hpp"
#include "ui/play/cheat_list.hpp"
#include "ui/play/shuttle.hpp"

namespace scarab::ui {

class Frontend;

struct Filming {
    VideoWriter writer;
    std::filesystem::path file;
    VideoStandard standard;
};

// A file that starts a new timeline.
struct Loadable {
    enum class Kind : u8 { State, Demo };

    Kind kind = Kind::State;
    std::filesystem::path file{};
};

struct Deck {
    int slot = 1;
    std::optional<bool> overlay;  // the user's choice, until the next replay or recording
    bool blends_video = false;

    // Another game's, which the user may load anyway.
    Loadable offered;
    std::string objection;

    // These belong to one game.
    Shuttle shuttle;
    CheatList cheat_list;
    std::optional<s64> cheats_since;  // the frame in which the list was put in force, if it is
    std::optional<Filming> filming;
};

// For the actions of which `is_deck_action` holds. There must be a game.
void perform_on_deck(Frontend& frontend, Action action);
[[nodiscard]] bool can_on_deck(const Frontend& frontend, Action action);
[[nodiscard]] bool is_on_deck(const Frontend& frontend, Action action);

// For a game that has just been opened.
void load_deck(Frontend& frontend);
// Finishes the demo and the video that are being recorded, before the game goes. Notices tell of
// each, and the result has the first failure.
Result<> unload_deck(Frontend& frontend);

// As `Game::advance`, with all that follows from a frame.
const Frame* play_frame(Frontend& frontend, Pads pads);
// Stores the list, and puts it in force unless a demo is being replayed.
void cheat_list_changed(Frontend& frontend);

}  // namespace scarab::ui

#include "ui/actions.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <array>

namespace scarab::ui {

namespace {

constexpr unsigned ctrl = KMOD_CTRL;
constexpr unsigned alt = KMOD_ALT;
constexpr unsigned shift = KMOD_SHIFT;

struct Entry {
    Action action;
    const char* label;
    SDL_Keycode key = SDLK_UNKNOWN;
    unsigned modifiers = 0;
};

constexpr auto entries = std::to_array<Entry>({
    {Action::Open, "Open a ROM…", SDLK_o, ctrl},
    {Action::PlaySample, "Play the sample"},
    {Action::CloseGame, "Close the game", SDLK_w, ctrl},
    {Action::Screenshot, "Screenshot", SDLK_F8},
    {Action::Quit, "Quit", SDLK_q, ctrl},
    {Action::Pause, "Pause", SDLK_p},
    {Action::AdvanceFrame, "Next frame", SDLK_n},
    {Action::FastForward, "Fast-forward", SDLK_TAB},
    {Action::Reset, "Reset", SDLK_r, ctrl},
    {Action::PowerCycle, "Power off and on", SDLK_r, ctrl | shift},
    {Action::RegionAuto, "As the game asks", SDLK_a, ctrl | shift},
    {Action::RegionUs, "Americas, 60 Hz", SDLK_u, ctrl | shift},
    {Action::RegionJapan, "Japan, 60 Hz", SDLK_j, ctrl | shift},
    {Action::RegionEurope, "Europe, 50 Hz", SDLK_e, ctrl | shift},
    {Action::PadAuto, "As the game asks", SDLK_p, ctrl | shift},
    {Action::PadThreeButton, "Three buttons", SDLK_3, ctrl | shift},
    {Action::PadSixButton, "Six buttons", SDLK_6, ctrl | shift},
    {Action::KeyboardAsPlayer2, "Keyboard is player 2", SDLK_k, ctrl},
    {Action::Mute, "Mute", SDLK_m},
    {Action::Louder, "Louder", SDLK_EQUALS},
    {Action::Quieter, "Quieter", SDLK_MINUS},
    {Action::FullScreen, "Full screen", SDLK_RETURN, alt},
    {Action::LargerInterface, "Larger interface", SDLK_EQUALS, ctrl},
    {Action::SmallerInterface, "Smaller interface", SDLK_MINUS, ctrl},
    {Action::NormalInterface, "Normal size", SDLK_0, ctrl},
    {Action::ShowKeys, "Keys", SDLK_F1},
});

const Entry& entry_of(Action action) {
    return *std::ranges::find(entries, action, &Entry::action);
}

// Keyboards differ in where they keep plus and minus.
SDL_Keycode usual_key(SDL_Keycode key) {
    switch (key) {
        case SDLK_PLUS:
        case SDLK_KP_PLUS: return SDLK_EQUALS;
        case SDLK_KP_MINUS: return SDLK_MINUS;
        default: return key;
    }
}

}  // namespace

const char* action_label(Action action) {
    return entry_of(action).label;
}

std::string shortcut_name(Action action) {
    const Entry& entry = entry_of(action);
    std::string name;
    name += (entry.modifiers & ctrl) != 0 ? "Ctrl+" : "";
    name += (entry.modifiers & alt) != 0 ? "Alt+" : "";
    name += (entry.modifiers & shift) != 0 ? "Shift+" : "";
    return name + (entry.key == SDLK_RETURN ? "Enter" : SDL_GetKeyName(entry.key));
}

std::optional<Action> action_for_key(const SDL_Keysym& key) {
    const SDL_Keycode code = usual_key(key.sym);
    unsigned modifiers = (key.mod & alt) != 0 ? alt : 0;
    if ((key.mod & ctrl) != 0) {
        // Shift alone is the pad's Mode button, and on many keyboards part of typing a plus.
        modifiers |= (key.mod & shift) != 0 && code != SDLK_EQUALS ? ctrl | shift : ctrl;
    }
    for (const Entry& entry : entries) {
        if (entry.key == code && entry.modifiers == modifiers && code != SDLK_UNKNOWN) {
            return entry.action;
        }
    }
    return std::nullopt;
}

bool repeats(Action action) {
    return action == Action::AdvanceFrame || action == Action::Louder || action == Action::Quieter;
}

}  // namespace scarab::ui

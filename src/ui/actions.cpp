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
    {Action::Tmss, "Insist on the TMSS write"},
    {Action::KeyboardAsPlayer2, "Swap the players' keys", SDLK_k, ctrl},
    {Action::ControlSettings, "Controls…", SDLK_COMMA, ctrl},
    {Action::PictureSettings, "Picture…"},
    {Action::TimeSettings, "Run-ahead and rewind…"},
    {Action::Mute, "Mute", SDLK_m},
    {Action::Louder, "Louder", SDLK_EQUALS},
    {Action::Quieter, "Quieter", SDLK_MINUS},
    {Action::FullScreen, "Full screen", SDLK_RETURN, alt},
    {Action::LargerInterface, "Larger interface", SDLK_EQUALS, ctrl},
    {Action::SmallerInterface, "Smaller interface", SDLK_MINUS, ctrl},
    {Action::NormalInterface, "Normal size", SDLK_0, ctrl},
    {Action::Debugger, "Debugger", SDLK_F12},
    {Action::Continue, "Continue or pause", SDLK_F5},
    {Action::StepOver, "Step over", SDLK_F10},
    {Action::StepInto, "Step into", SDLK_F11},
    {Action::StepOut, "Step out", SDLK_F11, shift},
    {Action::RunToCursor, "Run to the cursor", SDLK_F10, shift},
    {Action::StepCycle, "Run one bus cycle", SDLK_F6, shift},
    {Action::StepLine, "Run one line", SDLK_F7},
    {Action::StepFrame, "Run one frame", SDLK_F7, shift},
    // Ctrl turns a step round.
    {Action::StepBack, "Step back", SDLK_F11, ctrl},
    {Action::ReverseNext, "Step back over", SDLK_F10, ctrl},
    {Action::ReverseFinish, "Step back out", SDLK_F11, ctrl | shift},
    {Action::ReverseContinue, "Continue backwards", SDLK_F5, ctrl},
    {Action::ReturnToPresent, "Return to the present", SDLK_END, alt},
    {Action::Autopsy, "Autopsy", SDLK_F6},
    {Action::SaveAutopsy, "Save its demo and report"},
    {Action::SwitchCpu, "Switch the CPU", SDLK_F4},
    {Action::ToggleBreakpoint, "Toggle a breakpoint", SDLK_F9},
    {Action::NewBreakpoint, "New breakpoint…", SDLK_F9, shift},
    {Action::GoTo, "Go to anything…", SDLK_p, ctrl},
    {Action::GoTo, "", SDLK_g, ctrl},
    {Action::GoToPc, "Go to PC", SDLK_HOME, alt},
    {Action::GoBack, "Go back", SDLK_LEFT, alt},
    {Action::GoForward, "Go forward", SDLK_RIGHT, alt},
    {Action::TypeCommand, "Type a command", SDLK_j, ctrl},
    {Action::LoadSymbols, "Load symbols…"},
    {Action::ResetLayout, "Reset this workspace's layout"},
    {Action::CodeWorkspace, "Code", SDLK_1, ctrl},
    {Action::PictureWorkspace, "Picture", SDLK_2, ctrl},
    {Action::TimeWorkspace, "Time", SDLK_3, ctrl},
    {Action::SoundWorkspace, "Sound", SDLK_4, ctrl},
    {Action::DiggingWorkspace, "Digging", SDLK_5, ctrl},
    {Action::ShowKeys, "Keys", SDLK_F1},
    {Action::SaveState, "Save to the slot", SDLK_F2},
    {Action::LoadState, "Load from the slot", SDLK_F3},
    {Action::UndoSave, "Undo the save", SDLK_F2, ctrl},
    {Action::UndoLoad, "Undo the load", SDLK_F3, ctrl},
    {Action::ShowStates, "All slots…", SDLK_l, ctrl},
    {Action::SaveStateFile, "Save to a file…"},
    {Action::LoadStateFile, "Load from a file…"},
    {Action::Rewind, "Rewind", SDLK_BACKSPACE},
    {Action::RecordFromPowerOn, "Record from power-on", SDLK_d, ctrl | shift},
    {Action::RecordFromNow, "Record from now", SDLK_d, ctrl},
    {Action::SaveDemo, "Save everything so far", SDLK_s, ctrl},
    {Action::PlayDemo, "Play a demo…", SDLK_o, ctrl | shift},
    {Action::TakeOver, "Take over", SDLK_t, ctrl},
    {Action::RecordOn, "Take over and record on", SDLK_t, ctrl | shift},
    {Action::Overlay, "Show pads and frame", SDLK_o},
    {Action::Cheats, "Cheats…", SDLK_h, ctrl},
    {Action::RecordVideo, "Record an MP4 video", SDLK_F8, ctrl},
    {Action::RecordLosslessVideo, "Record a lossless video"},
    {Action::BlendVideo, "Blend pairs of frames"},
    {Action::Slot1, "Slot 1", SDLK_1},
    {Action::Slot2, "Slot 2", SDLK_2},
    {Action::Slot3, "Slot 3", SDLK_3},
    {Action::Slot4, "Slot 4", SDLK_4},
    {Action::Slot5, "Slot 5", SDLK_5},
    {Action::Slot6, "Slot 6", SDLK_6},
    {Action::Slot7, "Slot 7", SDLK_7},
    {Action::Slot8, "Slot 8", SDLK_8},
    {Action::Slot9, "Slot 9", SDLK_9},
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

std::optional<Action> action_with(SDL_Keycode key, unsigned modifiers) {
    for (const Entry& entry : entries) {
        if (entry.key == key && entry.modifiers == modifiers && key != SDLK_UNKNOWN) {
            return entry.action;
        }
    }
    return std::nullopt;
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

std::optional<Action> action_for_key(const SDL_Keysym& key, KeyOwner owner) {
    const SDL_Keycode code = usual_key(key.sym);
    unsigned modifiers = (key.mod & alt) != 0 ? alt : 0;
    if ((key.mod & ctrl) != 0) {
        // Shift alone is the pad's Mode button, and on many keyboards part of typing a plus.
        modifiers |= (key.mod & shift) != 0 && code != SDLK_EQUALS ? ctrl | shift : ctrl;
    }
    const auto action = action_with(code, modifiers);
    // F2 names things in the debugger's panels, and no state should be loaded behind a dialog.
    const bool is_for_deck = action && is_deck_action(*action);
    if (code >= SDLK_F1 && code <= SDLK_F12 && !is_for_deck) {
        const auto shifted = action_with(code, modifiers | shift);
        return (key.mod & shift) != 0 && shifted ? shifted : action;
    }
    const bool leads_elsewhere = action == Action::GoTo || action == Action::TypeCommand ||
                                 action == Action::ReturnToPresent || action == Action::Quit ||
                                 (action && workspace_of(*action));
    const bool left_over =
        owner == KeyOwner::Game || leads_elsewhere || (owner == KeyOwner::Panel && modifiers != 0);
    return left_over ? action : std::nullopt;
}

bool repeats(Action action) {
    switch (action) {
        case Action::AdvanceFrame:
        case Action::Louder:
        case Action::Quieter:
        case Action::StepOver:
        case Action::StepInto:
        case Action::StepOut:
        case Action::StepBack:
        case Action::ReverseNext:
        case Action::ReverseFinish:
        case Action::StepCycle:
        case Action::StepLine:
        case Action::StepFrame: return true;
        default: return false;
    }
}

}  // namespace scarab::ui

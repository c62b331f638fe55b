// Everything the user can ask of the window. Menus, keys and help all come from one table.
#pragma once

#include <optional>
#include <string>

#include "ui/workspace/workspaces.hpp"

struct SDL_Keysym;

namespace scarab::ui {

enum class Action : u8 {
    Open,
    PlaySample,
    CloseGame,
    Screenshot,
    Quit,
    Pause,
    AdvanceFrame,
    FastForward,
    Reset,
    PowerCycle,
    RegionAuto,
    RegionUs,
    RegionJapan,
    RegionEurope,
    PadAuto,
    PadThreeButton,
    PadSixButton,
    Tmss,
    KeyboardAsPlayer2,
    ControlSettings,
    PictureSettings,
    TimeSettings,
    Mute,
    Louder,
    Quieter,
    FullScreen,
    LargerInterface,
    SmallerInterface,
    NormalInterface,
    Debugger,
    Continue,
    StepOver,
    StepInto,
    StepOut,
    RunToCursor,
    StepCycle,
    StepLine,
    StepFrame,
    StepBack,
    ReverseNext,
    ReverseFinish,
    ReverseContinue,
    ReturnToPresent,
    Autopsy,
    SaveAutopsy,
    SwitchCpu,
    ToggleBreakpoint,
    NewBreakpoint,
    GoTo,
    GoToPc,
    GoBack,
    GoForward,
    TypeCommand,
    LoadSymbols,
    ResetLayout,
    CodeWorkspace,
    PictureWorkspace,
    TimeWorkspace,
    SoundWorkspace,
    DiggingWorkspace,
    ShowKeys,
    // The deck's come last.
    SaveState,
    LoadState,
    UndoSave,
    UndoLoad,
    ShowStates,
    SaveStateFile,
    LoadStateFile,
    Rewind,
    RecordFromPowerOn,
    RecordFromNow,
    SaveDemo,
    PlayDemo,
    TakeOver,
    RecordOn,
    Overlay,
    Cheats,
    RecordVideo,
    RecordLosslessVideo,
    BlendVideo,
    Slot1,
    Slot2,
    Slot3,
    Slot4,
    Slot5,
    Slot6,
    Slot7,
    Slot8,
    Slot9,
};

[[nodiscard]] constexpr bool is_deck_action(Action action) {
    return action >= Action::SaveState;
}

[[nodiscard]] constexpr Action action_for(Workspace workspace) {
    return static_cast<Action>(static_cast<int>(Action::CodeWorkspace) +
                               static_cast<int>(workspace));
}

[[nodiscard]] constexpr std::optional<Workspace> workspace_of(Action action) {
    for (const Workspace workspace : all_workspaces) {
        if (action == action_for(workspace)) {
            return workspace;
        }
    }
    return std::nullopt;
}

// Who gets the keys that are no shortcut. Each leaves fewer to be shortcuts than the one before.
enum class KeyOwner : u8 {
    Game,
    Panel,  // or a menu: it takes the keys without Ctrl or Alt, except the function keys
    Field,  // it leaves only the function keys and a few that lead elsewhere
};

[[nodiscard]] const char* action_label(Action action);
// Such as "Ctrl+O"; empty for an action without a key.
[[nodiscard]] std::string shortcut_name(Action action);
[[nodiscard]] std::optional<Action> action_for_key(const SDL_Keysym& key,
                                                   KeyOwner owner = KeyOwner::Game);
// Whether a held key repeats it.
[[nodiscard]] bool repeats(Action action);

}  // namespace scarab::ui

// Lays the screens out and decides who has the keyboard.
#pragma once

#include <deque>

#include "ui/frontend.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/input/pad_input.hpp"
#include "ui/views/cheats_dialog.hpp"
#include "ui/views/file_browser.hpp"
#include "ui/views/form_dialogs.hpp"
#include "ui/views/go_to_dialog.hpp"
#include "ui/views/menu_bar.hpp"
#include "ui/views/settings_dialog.hpp"
#include "ui/views/states_dialog.hpp"
#include "ui/views/workspace_view.hpp"

namespace scarab::ui {

class Interface {
public:
    Interface(Frontend& frontend, PadInput& pads) : frontend_{frontend}, pads_{pads} {}

    void take(const SDL_Event& event);
    // Passes events to the shortcuts, the pads, the panels and ImGui. In the debugger a press can
    // change where the next one belongs, so that one waits until its effect has been drawn.
    void dispatch();
    // Call before ImGui's frame begins.
    void feed_events();
    void draw(bool has_sound);

    // The game waits while a menu or dialog is open.
    [[nodiscard]] bool covers_game() const {
        return menu_bar_.is_open() || frontend_.dialog != Dialog::None;
    }
    [[nodiscard]] bool is_behind() const { return !waiting_.empty() || !events_.empty(); }
    // False when drawing again would give the same picture.
    [[nodiscard]] bool is_changing() const;

private:
    [[nodiscard]] KeyOwner key_owner() const;
    // Whether the keys that are no shortcut go to ImGui.
    [[nodiscard]] bool imgui_has_keys() const;
    // Whether panels or a dialog read the keys, one in a frame.
    [[nodiscard]] bool orders_presses() const;
    [[nodiscard]] bool must_wait(const SDL_Event& event) const;
    void route(const SDL_Event& event);
    void route_key_press(const SDL_Event& event);
    bool take_escape();
    bool take_shortcut(const SDL_KeyboardEvent& key);
    void draw_dialogs();
    void draw_game(const Box& area, const Box& below_bar, Seconds now);
    [[nodiscard]] bool game_wants_mouse() const;
    void tend_mouse(Seconds now);
    void end_frame(Seconds now);
    [[nodiscard]] u64 revision() const;

    Frontend& frontend_;
    PadInput& pads_;
    PictureView picture_view_;
    MenuBar menu_bar_;
    FileBrowser file_browser_;
    GoToDialog go_to_dialog_;
    QuestionDialog question_dialog_;
    BreakpointDialog breakpoint_dialog_;
    StatesDialog states_dialog_;
    CheatsDialog cheats_dialog_;
    SettingsDialog settings_dialog_{frontend_, pads_};
    WorkspaceView workspace_;

    std::deque<SDL_Event> waiting_;  // for `dispatch`
    std::deque<SDL_Event> events_;   // on their way to ImGui
    Input input_;
    int frames_to_hold_ = 0;  // before the next press is dispatched
    bool in_chord_ = false;   // X11 sends Ctrl+1 as the text "1" too
    u64 drawn_revision_ = 0;
    std::optional<Seconds> key_strip_end_;
    Seconds pointer_rest_ = 0;  // when the pointer will have been still for long enough to hide
    Seconds settled_ = 0;       // when the last event will have had its whole effect
    Seconds next_fade_ = 0;
    std::vector<Notice> drawn_notices_;
    std::string drawn_standstill_;
    int frames_to_settle_ = 1;
};

}  // namespace scarab::ui

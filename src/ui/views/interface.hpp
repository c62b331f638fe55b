// Lays the screens out and decides who has the keyboard.
#pragma once

#include <deque>

#include "ui/frontend.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/input/pad_input.hpp"
#include "ui/views/file_browser.hpp"
#include "ui/views/menu_bar.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

class Interface {
public:
    Interface(Frontend& frontend, const PadInput& input) : frontend_{frontend}, input_{input} {}

    // Returns whether the event is the interface's alone, and must not reach the pads.
    bool handle(const SDL_Event& event);
    // Call before ImGui's frame begins.
    void feed_events();
    void draw(bool has_sound);

    // The game waits while a menu or dialog is open.
    [[nodiscard]] bool covers_game() const {
        return menu_bar_.is_open() || frontend_.dialog != Dialog::None;
    }
    // False when drawing again would give the same picture.
    [[nodiscard]] bool is_changing() const;

private:
    bool handle_key_press(const SDL_KeyboardEvent& key);
    void draw_game(const Box& area, const Box& below_bar, Seconds now);
    [[nodiscard]] bool has_keyboard() const { return !frontend_.game || covers_game(); }

    Frontend& frontend_;
    const PadInput& input_;
    PictureView picture_view_;
    MenuBar menu_bar_;
    FileBrowser file_browser_;

    std::deque<SDL_Event> events_;  // on their way to ImGui
    bool double_clicked_ = false;   // by SDL's count, which a slow frame does not upset
    std::optional<Seconds> key_strip_end_;
    Seconds pointer_rest_ = 0;  // when the pointer will have been still for long enough to hide
    Seconds settled_ = 0;       // when the last event will have had its whole effect
    int frames_to_settle_ = 1;
};

}  // namespace scarab::ui

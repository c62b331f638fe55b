// The settings: controls, picture and time. Each change takes effect as it is made.
#pragma once

#include "ui/frontend.hpp"
#include "ui/input/pad_input.hpp"
#include "ui/input/remapper.hpp"
#include "ui/settings_choices.hpp"
#include "ui/views/input.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

class SettingsDialog {
public:
    SettingsDialog(Frontend& frontend, PadInput& pads) : frontend_{frontend}, pads_{pads} {}

    // Returns whether the dialog has used the press.
    bool take_key(const SDL_KeyboardEvent& key);
    // The Guide button opens the dialog, unless it is bound. Returns whether it may look different.
    bool take_controller(ControllerChange change);
    void draw(Input& input);

private:
    [[nodiscard]] bool is_open() const { return frontend_.dialog == Dialog::Settings; }
    [[nodiscard]] std::vector<SettingChoice> choices() const;
    bool navigate(SDL_Keycode key);
    void move(int columns, int rows);
    void turn_to(int page);
    void draw_tabs(const Box& row);
    void draw_choices(const Box& area);
    void draw_foot(const Box& row);

    Frontend& frontend_;
    PadInput& pads_;
    Remapper remapper_{frontend_.settings};
    int choice_row_ = 0;
};

}  // namespace scarab::ui

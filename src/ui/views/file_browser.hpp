// The dialog that opens a ROM, a symbol file or any other.
#pragma once

#include <optional>

#include "ui/frontend.hpp"
#include "ui/host/imgui.hpp"
#include "ui/path_picker.hpp"

namespace scarab::ui {

class FileBrowser {
public:
    void draw(Frontend& frontend, bool double_clicked);

private:
    // Each returns whether the selected entry was accepted.
    bool draw_path(const Folders& folders);
    bool draw_list(bool double_clicked);
    bool draw_buttons(Frontend& frontend);

    void edit_path(ImGuiInputTextCallbackData& field);
    void follow_keys();

    std::optional<PathPicker> picker_;
    std::string shown_text_;  // what the picker and the text field last agreed on
    std::string listed_text_;
    int shown_selection_ = -1;
    bool refocused_ = false;
};

}  // namespace scarab::ui

// The dialogs that ask a `Question` and that edit a `BreakpointForm`.
#pragma once

#include <array>
#include <string>

#include "ui/frontend.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

class QuestionDialog {
public:
    void draw(Frontend& frontend, Input& input);

private:
    TextField field_;
    std::string problem_;
    bool is_open_ = false;
};

class BreakpointDialog {
public:
    void draw(Frontend& frontend, Input& input);

private:
    // Returns whether Enter was pressed in one.
    bool draw_fields(BreakpointForm& form, Input& input, Box row);
    void draw_event_chooser(Input& input, const Box& box);

    std::array<TextField, 5> fields_;
    std::size_t current_ = 0;
    std::string problem_;
    bool is_open_ = false;
};

}  // namespace scarab::ui

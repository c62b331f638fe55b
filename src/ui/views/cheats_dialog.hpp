// The game's list of cheats, over two fields that change the selected one or add another.
#pragma once

#include <array>

#include "ui/frontend.hpp"
#include "ui/views/rows.hpp"

namespace scarab::ui {

class CheatsDialog {
public:
    void draw(Frontend& frontend, Input& input);

private:
    void draw_list(Frontend& frontend, const Input& input, const Box& box);
    // Returns whether Enter was pressed.
    bool draw_fields(Input& input, const Box& box);
    void draw_foot(Frontend& frontend, const Box& box, bool entered);
    void select(const CheatList& list, s64 row);
    void submit(Frontend& frontend, bool may_switch);

    RowList rows_;  // one for each cheat, and a last for a new one
    s64 edited_ = -1;
    std::array<TextField, 2> fields_;  // the codes and the name
    std::size_t current_field_ = 0;
    std::string problem_;
};

}  // namespace scarab::ui

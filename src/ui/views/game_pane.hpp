// The game's picture, and what is said over it.
#pragma once

#include "ui/frontend.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

// There must be a game. Words keep to `uncovered`, a part of `area`. Returns whether the pointer is
// on it.
bool draw_game_pane(Frontend& frontend, PictureView& view, const Box& area, const Box& uncovered);

// Above dialogs too. They stack from the left corner at the top of `area`, or at its foot.
void paint_notices(const Notices& notices, const Box& area, bool at_foot, Seconds now);

}  // namespace scarab::ui

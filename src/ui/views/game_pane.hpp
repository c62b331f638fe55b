// The game's picture, and what is said over it.
#pragma once

#include "ui/frontend.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

// There must be a game. Returns whether it was double-clicked.
bool draw_game_pane(const Frontend& frontend, PictureView& view, const Box& area);

// In the top left corner of `area`, above dialogs too.
void paint_notices(const Notices& notices, const Box& area, Seconds now);

}  // namespace scarab::ui

// The screen without a game.
#pragma once

#include "ui/frontend.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

void draw_welcome(Frontend& frontend, const Box& area);

}  // namespace scarab::ui

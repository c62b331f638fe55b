// The scrub bar, and the overlay that shows pads, frame and lag.
#pragma once

#include "ui/frontend.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

// A pad's buttons, in the order of `Button`, that this console has.
[[nodiscard]] int buttons_on_pad(const Player& player);
// An arrow or a letter, in the current font.
void paint_button_mark(ImDrawList& list, Button button, ImVec2 centre, ImU32 colour);

// With a button that pauses and runs.
void draw_scrub_bar(Frontend& frontend, const Box& box);
// If it is on. `corner` is its lower left.
void paint_overlay(const Frontend& frontend, ImDrawList& list, ImVec2 corner);
// Both, over the game. Returns whether the bar is shown.
bool draw_transport(Frontend& frontend, const Box& area, bool pointer_shown);

}  // namespace scarab::ui

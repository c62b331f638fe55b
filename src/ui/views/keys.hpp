// Which keys play, in three lengths: a strip over the game, a picture of the pad, and a dialog.
#pragma once

#include "ui/frontend.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

// Along the bottom of `area`.
void paint_key_strip(ImDrawList& list, const Bindings& bindings, const Box& area, float opacity);

// Width over height.
inline constexpr float pad_picture_shape = 2.2F;
// A pad with a key in the place of each button. Keys light up while they are held.
void paint_pad(ImDrawList& list, const Bindings& bindings, std::size_t player, const Box& box);

void draw_keys_dialog(Frontend& frontend);

}  // namespace scarab::ui

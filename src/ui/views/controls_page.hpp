// The page of the settings on which keys and controllers are bound.
#pragma once

#include "ui/input/pad_input.hpp"
#include "ui/input/remapper.hpp"
#include "ui/views/input.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

void draw_controls_page(Remapper& remapper, const Bindings& bindings, PadInput& pads, Input& input,
                        const Box& area);

}  // namespace scarab::ui

// Turns shapes into pixels with an opacity.
#pragma once

#include "debugger/scripting/drawing.hpp"

namespace scarab::debugger {

// Both are 0xAARRGGBB, and not multiplied by their opacity.
[[nodiscard]] u32 colour_over(u32 top, u32 bottom);

// A pixel is painted once by each shape, so that a translucent one is even.
void paint_shape(Picture& layer, const Shape& shape);
// Roughly the pixels that painting it visits.
[[nodiscard]] s64 effort_to_paint(const Shape& shape);

// The width and height of a text's letters, with the gaps after them.
[[nodiscard]] Shape::Point size_of_text(const Shape& text);

}  // namespace scarab::debugger

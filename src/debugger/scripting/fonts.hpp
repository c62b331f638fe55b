// The two fonts of scripts' text. They hold ASCII, and show '?' for the rest.
#pragma once

#include <string_view>

#include "debugger/scripting/drawing.hpp"

namespace scarab::debugger {

struct PixelFont {
    int columns = 0;
    int rows = 0;  // the last is below the line
    int line_height = 0;
    // For each letter from the space on: a hex digit for each row, and a blank.
    std::string_view dots;

    [[nodiscard]] int pitch() const { return columns + 1; }
    [[nodiscard]] bool has_dot(char letter, int column, int row) const;
};

[[nodiscard]] const PixelFont& pixel_font(Shape::Font font);

}  // namespace scarab::debugger

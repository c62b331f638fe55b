// A layout's panes, and the gaps between them, as boxes on the screen.
#pragma once

#include <vector>

#include "ui/views/widgets.hpp"
#include "ui/workspace/layout.hpp"

namespace scarab::ui {

struct Tile {
    Layout* pane = nullptr;
    Box box;

    // Where a tab that is dropped at this point goes.
    [[nodiscard]] Side side_at(ImVec2 point) const;
    [[nodiscard]] Box part_at(Side side) const;
};

// The gap after part `index` of a split.
struct Splitter {
    Layout* split = nullptr;
    std::size_t index = 0;
    Box box;
    Box whole;  // the split's

    // Leaves both neighbours at least `smallest` long, if they have that much between them.
    void drag_to(ImVec2 point, float smallest) const;
};

struct Tiling {
    std::vector<Tile> tiles;
    std::vector<Splitter> splitters;
};

[[nodiscard]] Tiling tile(Layout& layout, const Box& area, float gap);

}  // namespace scarab::ui

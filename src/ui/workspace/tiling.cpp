#include "ui/workspace/tiling.hpp"

#include <algorithm>
#include <cmath>

namespace scarab::ui {

namespace {

float ImVec2::*axis_of(const Layout& split) {
    return split.kind == Layout::Kind::Columns ? &ImVec2::x : &ImVec2::y;
}

void add_tiles(Tiling& tiling, Layout& layout, const Box& area, float gap) {
    if (layout.kind == Layout::Kind::Pane) {
        tiling.tiles.push_back({&layout, area});
        return;
    }
    const auto axis = axis_of(layout);
    const auto slice = [&](float start, float length) {
        Box box = area;
        box.corner.*axis += start;
        box.size.*axis = std::max(length, 1.0F);
        return box;
    };
    double shares = 0;
    float start = 0;
    for (std::size_t index = 0; index < layout.parts.size(); ++index) {
        shares += layout.parts[index].share;
        const bool last = index + 1 == layout.parts.size();
        const float end = last ? area.size.*axis : std::round(shares * area.size.*axis - gap / 2);
        add_tiles(tiling, layout.parts[index], slice(start, end - start), gap);
        if (!last) {
            tiling.splitters.push_back({&layout, index, slice(end, gap), area});
        }
        start = end + gap;
    }
}

}  // namespace

Side Tile::side_at(ImVec2 point) const {
    const float x = (point.x - box.corner.x) / box.size.x - 0.5F;
    const float y = (point.y - box.corner.y) / box.size.y - 0.5F;
    if (std::max(std::abs(x), std::abs(y)) < 0.28F) {
        return Side::Middle;
    }
    if (std::abs(x) > std::abs(y)) {
        return x < 0 ? Side::Left : Side::Right;
    }
    return y < 0 ? Side::Top : Side::Bottom;
}

Box Tile::part_at(Side side) const {
    const bool beside = side == Side::Left || side == Side::Right;
    const bool stacked = side == Side::Top || side == Side::Bottom;
    return {box.at(side == Side::Right ? 0.5F : 0, side == Side::Bottom ? 0.5F : 0),
            {box.size.x / (beside ? 2 : 1), box.size.y / (stacked ? 2 : 1)}};
}

void Splitter::drag_to(ImVec2 point, float smallest) const {
    const auto axis = axis_of(*split);
    Layout& before = split->parts[index];
    Layout& after = split->parts[index + 1];
    const double both = before.share + after.share;
    const double least = std::min<double>(smallest / whole.size.*axis, both / 2);
    double share = (point.*axis - whole.corner.*axis) / whole.size.*axis;
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
        share -= split->parts[earlier].share;
    }
    before.share = std::clamp(share, least, both - least);
    after.share = both - before.share;
}

Tiling tile(Layout& layout, const Box& area, float gap) {
    Tiling tiling;
    add_tiles(tiling, layout, area, gap);
    return tiling;
}

}  // namespace scarab::ui

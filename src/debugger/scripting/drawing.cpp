#include "debugger/scripting/drawing.hpp"

#include <utility>

#include "debugger/scripting/painting.hpp"

namespace scarab::debugger {

namespace {

// About 200 pictures' worth of pixels, or 100,000 small shapes.
constexpr s64 most_drawing_effort = 16'000'000;
constexpr s64 effort_of_any_shape = 150;

}  // namespace

Result<> Drawing::add(Shape shape) {
    Sheet& sheet = is_under_way_ ? next_ : shown_;
    const s64 effort = effort_of_any_shape + effort_to_paint(shape);
    if (sheet.effort + effort > most_drawing_effort) {
        return Error{"too much has been drawn in one frame"};
    }
    sheet.effort += effort;
    sheet.shapes.push_back(std::move(shape));
    layer_.pixels.clear();
    return {};
}

void Drawing::erase(int group) {
    for (Sheet* const sheet : {&shown_, &next_}) {
        std::erase_if(sheet->shapes, [&](const Shape& shape) { return shape.group == group; });
        sheet->effort = sheet->shapes.empty() ? 0 : sheet->effort;
    }
    layer_.pixels.clear();
}

void Drawing::end_frame() {
    shown_ = std::exchange(next_, {});
    layer_.pixels.clear();
}

void Drawing::clear() {
    next_ = {};
    end_frame();
}

std::span<const u32> Drawing::layer_for(const Picture& picture) const {
    if (shapes().empty()) {
        return {};
    }
    if (layer_.pixels.empty() || layer_.width != picture.width || layer_.height != picture.height) {
        layer_.width = picture.width;
        layer_.height = picture.height;
        layer_.pixels.assign(picture.pixels.size(), 0);
        for (const Shape& shape : shapes()) {
            paint_shape(layer_, shape);
        }
    }
    return layer_.pixels;
}

Picture Drawing::over(Picture picture) const {
    constexpr u32 opaque = 0xFF000000;
    const std::span<const u32> layer = layer_for(picture);
    for (std::size_t index = 0; index < layer.size(); ++index) {
        picture.pixels[index] = colour_over(layer[index], picture.pixels[index] | opaque) & ~opaque;
    }
    return picture;
}

}  // namespace scarab::debugger

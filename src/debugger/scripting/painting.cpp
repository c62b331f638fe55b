#include "debugger/scripting/painting.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "debugger/scripting/fonts.hpp"

namespace scarab::debugger {

namespace {

using ShapePoint = Shape::Point;

constexpr ShapePoint largest_picture{320, 480};

struct ShapeBounds {
    ShapePoint first;
    ShapePoint last;

    [[nodiscard]] int width() const { return std::max(last.x - first.x + 1, 0); }
    [[nodiscard]] int height() const { return std::max(last.y - first.y + 1, 0); }
    [[nodiscard]] ShapeBounds within(ShapePoint size) const {
        return {{std::max(first.x, 0), std::max(first.y, 0)},
                {std::min(last.x, size.x - 1), std::min(last.y, size.y - 1)}};
    }
};

// Text has a pixel of background or outline above it and to its left.
ShapeBounds bounds_of_shape(const Shape& shape) {
    const ShapePoint start = shape.points.front();
    if (shape.kind == Shape::Kind::Text) {
        const ShapePoint size = size_of_text(shape);
        return {start, {start.x + size.x, start.y + size.y + (shape.outlined ? 1 : 0)}};
    }
    ShapeBounds bounds{start, start};
    for (const ShapePoint point : shape.points) {
        bounds.first = {std::min(bounds.first.x, point.x), std::min(bounds.first.y, point.y)};
        bounds.last = {std::max(bounds.last.x, point.x), std::max(bounds.last.y, point.y)};
    }
    return bounds;
}

// Which of a shape's two colours each pixel gets. What falls outside is dropped.
class Stencil {
public:
    enum class Ink : u8 { None, Fill, Edge };

    explicit Stencil(const ShapeBounds& area) : area_{area}, inks_(area.width() * area.height()) {}

    [[nodiscard]] const ShapeBounds& area() const { return area_; }

    // An edge stays over a fill.
    void mark(const ShapeBounds& box, Ink ink) {
        const int left = std::max(box.first.x, area_.first.x);
        const int right = std::min(box.last.x, area_.last.x);
        const int bottom = std::min(box.last.y, area_.last.y);
        for (int y = std::max(box.first.y, area_.first.y); y <= bottom; ++y) {
            for (int x = left; x <= right; ++x) {
                Ink& marked = inks_[(y - area_.first.y) * area_.width() + x - area_.first.x];
                marked = std::max(marked, ink);
            }
        }
    }

    void print(Picture& layer, const Shape& shape) const {
        auto ink = inks_.begin();
        for (int y = area_.first.y; y <= area_.last.y; ++y) {
            for (int x = area_.first.x; x <= area_.last.x; ++x, ++ink) {
                if (*ink != Ink::None) {
                    u32& pixel = layer.pixels[y * layer.width + x];
                    pixel = colour_over(*ink == Ink::Edge ? shape.colour : shape.fill, pixel);
                }
            }
        }
    }

private:
    ShapeBounds area_;
    std::vector<Ink> inks_;
};

// Along its longer axis, and only where that is on the stencil.
void stencil_line(Stencil& stencil, ShapePoint from, ShapePoint to) {
    const bool is_steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    const auto along = is_steep ? &ShapePoint::y : &ShapePoint::x;
    const auto across = is_steep ? &ShapePoint::x : &ShapePoint::y;
    if (from.*along > to.*along) {
        std::swap(from, to);
    }
    const double slope =
        (to.*across - from.*across) / std::max(1.0, 1.0 * (to.*along - from.*along));
    const int last = std::min(to.*along, stencil.area().last.*along);
    for (int step = std::max(from.*along, stencil.area().first.*along); step <= last; ++step) {
        ShapePoint point;
        point.*along = step;
        point.*across = from.*across + static_cast<int>(std::lround(slope * (step - from.*along)));
        stencil.mark({point, point}, Stencil::Ink::Edge);
    }
}

void stencil_path(Stencil& stencil, std::span<const ShapePoint> points, bool closed) {
    ShapePoint from = closed ? points.back() : points.front();
    for (const ShapePoint to : points) {
        stencil_line(stencil, std::exchange(from, to), to);
    }
}

// By the even-odd rule.
void stencil_inside(Stencil& stencil, std::span<const ShapePoint> points) {
    std::vector<int> crossings;
    for (int y = stencil.area().first.y; y <= stencil.area().last.y; ++y) {
        crossings.clear();
        ShapePoint from = points.back();
        for (const ShapePoint to : points) {
            if ((from.y <= y) != (to.y <= y)) {
                const double share = 1.0 * (y - from.y) / (to.y - from.y);
                crossings.push_back(from.x +
                                    static_cast<int>(std::lround(share * (to.x - from.x))));
            }
            from = to;
        }
        std::ranges::sort(crossings);
        for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
            stencil.mark({{crossings[index], y}, {crossings[index + 1], y}}, Stencil::Ink::Fill);
        }
    }
}

// The edge is those pixels of the inside that have a neighbour outside.
void stencil_ellipse(Stencil& stencil, const ShapeBounds& box) {
    const auto is_inside = [&](int x, int y) {
        const double across = (2.0 * x - box.first.x - box.last.x) / box.width();
        const double down = (2.0 * y - box.first.y - box.last.y) / box.height();
        return across * across + down * down <= 1;
    };
    for (int y = stencil.area().first.y; y <= stencil.area().last.y; ++y) {
        for (int x = stencil.area().first.x; x <= stencil.area().last.x; ++x) {
            if (is_inside(x, y)) {
                const bool is_deep = is_inside(x - 1, y) && is_inside(x + 1, y) &&
                                     is_inside(x, y - 1) && is_inside(x, y + 1);
                stencil.mark({{x, y}, {x, y}}, is_deep ? Stencil::Ink::Fill : Stencil::Ink::Edge);
            }
        }
    }
}

// Gives the columns and lines of the whole. A character of several bytes takes one place.
ShapePoint for_each_letter(std::string_view text, const auto& visit) {
    ShapePoint place;
    int widest = 0;
    for (const char letter : text) {
        if (letter == '\n') {
            place = {0, place.y + 1};
        } else if (letter != '\r' && (letter & 0xC0) != 0x80) {
            visit(letter, place);
            widest = std::max(widest, ++place.x);
        }
    }
    return {widest, place.y + 1};
}

void stencil_text(Stencil& stencil, const Shape& shape) {
    const PixelFont& font = pixel_font(shape.font);
    const int times = shape.magnification;
    if (!shape.outlined) {
        stencil.mark(stencil.area(), Stencil::Ink::Fill);
    }
    for_each_letter(shape.text, [&](char letter, ShapePoint place) {
        const int left = shape.points.front().x + 1 + place.x * font.pitch() * times;
        const int top = shape.points.front().y + 1 + place.y * font.line_height * times;
        for (int row = 0; row < font.rows; ++row) {
            for (int column = 0; column < font.columns; ++column) {
                if (!font.has_dot(letter, column, row)) {
                    continue;
                }
                const int x = left + column * times;
                const int y = top + row * times;
                stencil.mark({{x - 1, y - 1}, {x + times, y + times}}, Stencil::Ink::Fill);
                stencil.mark({{x, y}, {x + times - 1, y + times - 1}}, Stencil::Ink::Edge);
            }
        }
    });
}

}  // namespace

u32 colour_over(u32 top, u32 bottom) {
    const u32 top_share = (top >> 24) * 255;
    const u32 bottom_share = (bottom >> 24) * (255 - (top >> 24));
    if (top_share == 0 || bottom_share == 0) {
        return top_share == 0 ? bottom : top;
    }
    const u32 total = top_share + bottom_share;
    u32 mixed = (total + 127) / 255 << 24;
    for (const unsigned shift : {0, 8, 16}) {
        const u32 sum = (top >> shift & 255) * top_share + (bottom >> shift & 255) * bottom_share;
        mixed |= (sum + total / 2) / total << shift;
    }
    return mixed;
}

void paint_shape(Picture& layer, const Shape& shape) {
    const ShapeBounds bounds = bounds_of_shape(shape);
    Stencil stencil{bounds.within({layer.width, layer.height})};
    if (stencil.area().width() == 0 || stencil.area().height() == 0) {
        return;
    }
    const auto [first, last] = bounds;
    switch (shape.kind) {
        case Shape::Kind::Path: stencil_path(stencil, shape.points, false); break;
        case Shape::Kind::Polygon:
            stencil_inside(stencil, shape.points);
            stencil_path(stencil, shape.points, true);
            break;
        case Shape::Kind::Box:
            stencil.mark(bounds, Stencil::Ink::Fill);
            stencil_path(stencil, {{first, {last.x, first.y}, last, {first.x, last.y}}}, true);
            break;
        case Shape::Kind::Ellipse: stencil_ellipse(stencil, bounds); break;
        case Shape::Kind::Text: stencil_text(stencil, shape); break;
    }
    stencil.print(layer, shape);
}

s64 effort_to_paint(const Shape& shape) {
    constexpr s64 effort_of_a_letter = 30;
    constexpr s64 blank_pixels_for_one = 16;
    const ShapeBounds seen = bounds_of_shape(shape).within(largest_picture);
    const s64 area = s64{seen.width()} * seen.height();
    return (shape.kind == Shape::Kind::Path ? area / blank_pixels_for_one : area) +
           std::ssize(shape.points) * (1 + std::max(seen.width(), seen.height())) +
           std::ssize(shape.text) * effort_of_a_letter;
}

Shape::Point size_of_text(const Shape& text) {
    const PixelFont& font = pixel_font(text.font);
    const ShapePoint places = for_each_letter(text.text, [](char, ShapePoint) {});
    return {places.x * font.pitch() * text.magnification,
            places.y * font.line_height * text.magnification};
}

}  // namespace scarab::debugger

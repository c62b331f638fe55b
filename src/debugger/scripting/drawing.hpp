// What scripts draw over the game: a list of shapes, in the picture's pixels.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/picture.hpp"

namespace scarab::debugger {

struct Shape {
    enum class Kind : u8 {
        Path,     // through the points; one alone is a pixel
        Polygon,  // the same, closed and filled
        Box,      // between two corners, both of which it covers
        Ellipse,  // inside such a box
        Text,     // from its top left corner
    };
    enum class Font : u8 { Small, Large };
    struct Point {
        int x = 0;
        int y = 0;

        bool operator==(const Point&) const = default;
    };

    // No coordinate may be farther from zero.
    static constexpr int farthest = 1 << 15;

    Kind kind = Kind::Path;
    std::vector<Point> points;
    u32 colour = 0;  // 0xAARRGGBB, of the edge or the letters
    u32 fill = 0;    // of the inside; of text, its background or its outline
    std::string text{};
    Font font = Font::Small;
    int magnification = 1;
    bool outlined = false;
    int group = 0;  // its maker's, by which it can be erased
};

class Drawing {
public:
    // Fails once a frame has more than can be shown quickly.
    Result<> add(Shape shape);
    void erase(int group);

    // What is drawn while a frame runs is shown when it has ended, with what is drawn then.
    void set_frame_under_way(bool is_under_way) { is_under_way_ = is_under_way; }
    void end_frame();
    void clear();

    [[nodiscard]] std::span<const Shape> shapes() const { return shown_.shapes; }
    // 0xAARRGGBB, in the picture's size. Empty if there are no shapes.
    [[nodiscard]] std::span<const u32> layer_for(const Picture& picture) const;
    [[nodiscard]] Picture over(Picture picture) const;

private:
    struct Sheet {
        std::vector<Shape> shapes;
        s64 effort = 0;
    };

    Sheet shown_;
    Sheet next_;
    bool is_under_way_ = false;
    mutable Picture layer_;  // without pixels after a change
};

}  // namespace scarab::debugger

// Which part of each plane is on the screen.
#pragma once

#include "debugger/video/planes.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::video {

struct LineScroll {
    int width = 0;                    // of the line
    std::array<u16, 2> horizontal{};  // of plane A and plane B
    // For each 16 pixels, after that of the part column which scrolling pulls in at the left.
    std::array<std::array<u16, 21>, 2> vertical{};
    bool by_columns = false;  // or else they are all the same
    WindowSpan window;

    bool operator==(const LineScroll&) const = default;
};

// For each line of the screen.
using Scrolling = std::vector<LineScroll>;

// Of a frame in which nothing is changed.
[[nodiscard]] Scrolling scrolling_of(const State& state);
// As the last frame was drawn, if the game changed it on the way down the screen.
[[nodiscard]] std::optional<Scrolling> raster_scrolling(Past& past);

// A stretch of a row of the picture, and where it starts in the plane. It may wrap round that.
struct Stretch {
    int x = 0;
    int y = 0;
    int length = 0;
    int plane_x = 0;
    int plane_y = 0;
};

// Plane A's leave out what the window takes.
[[nodiscard]] std::vector<Stretch> stretches_of(const Scrolling& scrolling,
                                                const Registers& registers, Plane plane);

// In the plane's pixels.
struct VisibleArea {
    std::vector<PixelArea> edges;  // each has no width or no height
    std::vector<PixelArea> unseen;
};

[[nodiscard]] VisibleArea visible_area(const Scrolling& scrolling, const Registers& registers,
                                       Plane plane);

// Such as "X 120, Y 16", or "X by line, Y 0".
[[nodiscard]] std::string scrolling_text(const Scrolling& scrolling, const Registers& registers,
                                         Plane plane);

}  // namespace scarab::debugger::video

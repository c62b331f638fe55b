// The two scrolling planes and the window, whole.
#pragma once

#include <optional>

#include "debugger/video/video_state.hpp"

namespace scarab::debugger::video {

enum class Plane : u8 { A, B, Window };

inline constexpr std::array all_planes{Plane::A, Plane::B, Plane::Window};

// As a command takes it: "a", "b" or "window".
[[nodiscard]] const char* plane_word(Plane plane);
// "Plane A".
[[nodiscard]] const char* plane_title(Plane plane);

// A size that the VDP cannot hold is cut to the part that does not repeat.
struct PlaneShape {
    u32 table = 0;
    int columns = 0;
    int rows = 0;
    int cell_height = 0;
    int row_mask = 0;

    [[nodiscard]] int width() const { return columns * tile_width; }
    [[nodiscard]] int height() const { return rows * cell_height; }
    [[nodiscard]] u32 address_of(int column, int row) const {
        return table + ((row & row_mask) * columns + column) * 2;
    }
};

[[nodiscard]] PlaneShape shape_of(const Registers& registers, Plane plane);

struct Cell {
    Plane plane = Plane::A;
    int column = 0;
    int row = 0;
    u32 address = 0;
    TileName name;
};

[[nodiscard]] Cell cell_at(const State& state, Plane plane, int column, int row);
// In the first table that holds that address of VRAM.
[[nodiscard]] std::optional<Cell> cell_holding(const State& state, u32 address);

// The pixels across a line that the window takes from plane A.
struct WindowSpan {
    int left = 0;
    int right = 0;

    bool operator==(const WindowSpan&) const = default;
};

// `horizontal` and `vertical` are registers 17 and 18.
[[nodiscard]] WindowSpan window_span(u8 horizontal, u8 vertical, int line, int width);
// All of a plane's, and those of the window that are on the screen.
[[nodiscard]] std::vector<Cell> cells_in_use(const State& state, Plane plane);

// With `shades_low`, cells without priority are in the colours of shadow.
[[nodiscard]] IndexedPicture plane_picture(const State& state, Plane plane,
                                           bool shades_low = false);

}  // namespace scarab::debugger::video

// All of VRAM as tiles, and what shows each of them.
#pragma once

#include "debugger/video/planes.hpp"

namespace scarab::debugger::video {

struct TileUsers {
    std::vector<Cell> cells;
    std::vector<int> sprites;

    // Such as "12 cells of plane A, sprite 3", or "nothing".
    [[nodiscard]] std::string text() const;
};

[[nodiscard]] TileUsers users_of(const State& state, u32 tile);

struct TileUse {
    bool in_plane = false;  // or in the window
    bool in_sprite = false;
    u8 line = 0;  // of its front user

    bool operator==(const TileUse&) const = default;
};

// By tile.
[[nodiscard]] std::vector<TileUse> tile_uses(const State& state);

// A line of CRAM, or one of the others. `AsUsed` gives a tile that nothing shows the line of the
// one before it, since a set of tiles mostly has one.
enum class TilePalette : u8 { Line0, Line1, Line2, Line3, AsUsed, Greys };

// `columns` is a power of two, up to 128.
[[nodiscard]] IndexedPicture tiles_picture(const State& state, TilePalette palette, int columns);

}  // namespace scarab::debugger::video

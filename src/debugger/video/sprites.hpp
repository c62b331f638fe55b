// The sprite table as the VDP walks it, and what each line has no time to draw.
#pragma once

#include "debugger/video/video_state.hpp"

namespace scarab::debugger::video {

struct Sprite {
    int number = 0;
    u32 address = 0;  // of its eight bytes
    PixelArea area;   // in the picture's pixels
    int columns = 1;  // of tiles
    int rows = 1;
    TileName name;
    int link = 0;
    bool linked = false;
    bool on_screen = false;
    // The VDP keeps its own copy of Y, size and link, which stays when the table is moved.
    bool stale = false;
    int rows_dropped = 0;  // wholly or in part, for want of time
    int rows_masked = 0;

    [[nodiscard]] bool is_mask() const { return area.x == -128; }
    [[nodiscard]] int tiles() const { return columns * rows; }
};

// What is asked of a row of the picture.
struct SpriteLoad {
    int sprites = 0;
    int pixels = 0;
    bool overflows = false;
    bool masked = false;  // a sprite at X = 0 hides some that follow it

    bool operator==(const SpriteLoad&) const = default;
};

struct SpriteList {
    std::vector<Sprite> table;  // by number
    std::vector<int> order;     // of those that are linked, front to back
    bool loops = false;         // the links never end
    std::vector<SpriteLoad> loads;
    int most_sprites = 0;  // on a line
    int most_pixels = 0;   // which is the picture's width too
    int rows_in_line = 1;

    // `order`, and with `all` the others after it.
    [[nodiscard]] std::vector<int> listed(bool all) const;
    [[nodiscard]] int overflowing_rows() const;
    // "21 of 20 sprites, 168 of 320 pixels".
    [[nodiscard]] std::string text_of(const SpriteLoad& load) const;
    // The front one whose box holds that pixel, or null.
    [[nodiscard]] const Sprite* at(int x, int y) const;
};

[[nodiscard]] SpriteList sprites_of(const State& state);
// Such as "off screen" or "dropped on 3 lines"; empty for one that is simply drawn.
[[nodiscard]] std::string remark_on(const Sprite& sprite);

// In shadow/highlight mode the two colours that shade what is behind them are half clear.
[[nodiscard]] IndexedPicture sprite_picture(const State& state, const Sprite& sprite);
// The whole table by number, eight to a row, each at the top left of room for the largest.
[[nodiscard]] IndexedPicture sprite_sheet(const State& state, const SpriteList& list);
[[nodiscard]] PixelArea place_on_sheet(const SpriteList& list, const Sprite& sprite);

}  // namespace scarab::debugger::video

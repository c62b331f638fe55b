// Pictures as the console keeps them: numbers that a palette turns into colours.
#pragma once

#include <span>
#include <vector>

#include "base/files.hpp"

namespace scarab {

inline constexpr int tile_width = 8;
inline constexpr int bytes_per_tile_row = 4;
inline constexpr int colours_per_line = 16;

enum class Shade : u8 { Normal, Shadow, Highlight };

// A CRAM word, 0000BBB0GGG0RRR0, as 0xFFRRGGBB.
[[nodiscard]] u32 colour_of_cram(u16 word, Shade shade = Shade::Normal);
[[nodiscard]] u16 nearest_cram_word(u32 colour);
// The first colour of each line of 16 keeps its value, but is clear.
[[nodiscard]] std::vector<u32> colours_of_cram(std::span<const u16> words,
                                               Shade shade = Shade::Normal);

// A word of a tile map or a sprite: PLLVHTTT TTTTTTTT.
struct TileName {
    u16 word = 0;

    [[nodiscard]] constexpr bool priority() const { return bit<15>(word); }
    [[nodiscard]] constexpr int line() const { return static_cast<int>(bits<14, 13>(word)); }
    [[nodiscard]] constexpr bool flips_y() const { return bit<12>(word); }
    [[nodiscard]] constexpr bool flips_x() const { return bit<11>(word); }
    [[nodiscard]] constexpr u32 tile() const { return bits<10, 0>(word); }

    bool operator==(const TileName&) const = default;
};

struct TileLook {
    int first_colour = 0;  // a multiple of 16
    bool flips_x = false;
    bool flips_y = false;
    bool skips_clear = false;  // colour 0 leaves what is there

    [[nodiscard]] static constexpr TileLook of(TileName name) {
        return {name.line() * colours_per_line, name.flips_x(), name.flips_y()};
    }
};

struct PixelArea {
    int x = 0;
    int y = 0;
    int width = 1;
    int height = 1;

    [[nodiscard]] constexpr bool contains(int at_x, int at_y) const {
        return at_x >= x && at_x < x + width && at_y >= y && at_y < y + height;
    }
    bool operator==(const PixelArea&) const = default;
};

struct IndexedPicture {
    int width = 0;
    int height = 0;
    Bytes pixels;              // row by row
    std::vector<u32> colours;  // 0xAARRGGBB, at most 256; a pixel beyond them is clear

    // All of colour 0.
    [[nodiscard]] static IndexedPicture blank(int width, int height, std::vector<u32> colours);

    // `pattern` has four bytes for each row, of which there may be any number. What falls outside
    // the picture is left out.
    void draw_tile(std::span<const u8> pattern, int x, int y, TileLook look = {});
    void fill(const PixelArea& area, u8 colour);

    [[nodiscard]] u8 at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }
    // Replaces `output` with each pixel's colour.
    void look_up(std::vector<u32>& output) const;

    bool operator==(const IndexedPicture&) const = default;
};

// Every pixel keeps its number, and the palette its order and its clear colours.
[[nodiscard]] Result<Bytes> indexed_png(const IndexedPicture& picture);

}  // namespace scarab

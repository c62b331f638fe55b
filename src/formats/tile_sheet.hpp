// Any bytes, drawn as tiles or as a tile map.
#pragma once

#include "formats/indexed_picture.hpp"

namespace scarab {

struct SheetLayout {
    static constexpr int most_columns = 512;
    static constexpr int tallest = 4;

    bool is_map = false;
    int columns = 16;
    int tall = 1;  // tiles fill a column of this many before the next, as a sprite's do
    int base = 0;  // added to each word of a map

    // A band is a row of cells, or of such columns.
    [[nodiscard]] int band_height() const { return is_map ? 1 : tall; }
    [[nodiscard]] u32 cell_size() const { return is_map ? 2 : tile_width * bytes_per_tile_row; }
    [[nodiscard]] u32 band_size() const { return cell_size() * columns * band_height(); }
    [[nodiscard]] std::size_t bands_for(std::size_t size) const {
        return (size + band_size() - 1) / band_size();
    }
    // Cells count from the first byte.
    [[nodiscard]] PixelArea area_of(u32 cell) const;
    [[nodiscard]] u32 cell_at(int x, int y) const;
    [[nodiscard]] TileName name_in(const u8* word) const {
        return {static_cast<u16>(load_be16(word) + base)};
    }

    bool operator==(const SheetLayout&) const = default;
};

// It has every band that `bytes` reach into. A map's tiles are in `tiles`, and one beyond them
// stays clear.
[[nodiscard]] IndexedPicture draw_sheet(std::span<const u8> bytes, const SheetLayout& layout,
                                        std::span<const u8> tiles, std::vector<u32> colours);

}  // namespace scarab

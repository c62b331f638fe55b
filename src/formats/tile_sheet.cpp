#include "formats/tile_sheet.hpp"

#include <algorithm>

namespace scarab {

PixelArea SheetLayout::area_of(u32 cell) const {
    const auto in_band = static_cast<int>(cell % (columns * band_height()));
    const auto band = static_cast<int>(cell / (columns * band_height()));
    return {in_band / band_height() * tile_width,
            (band * band_height() + in_band % band_height()) * tile_width, tile_width, tile_width};
}

u32 SheetLayout::cell_at(int x, int y) const {
    const int row = y / tile_width;
    return (row / band_height() * columns + x / tile_width) * band_height() + row % band_height();
}

IndexedPicture draw_sheet(std::span<const u8> bytes, const SheetLayout& layout,
                          std::span<const u8> tiles, std::vector<u32> colours) {
    const auto tile_in = [](std::span<const u8> all, std::size_t number) {
        constexpr std::size_t size = tile_width * bytes_per_tile_row;
        const std::span<const u8> rest = all.subspan(std::min(number * size, all.size()));
        return rest.first(std::min(size, rest.size() / bytes_per_tile_row * bytes_per_tile_row));
    };
    const auto rows = static_cast<int>(layout.bands_for(bytes.size())) * layout.band_height();
    auto picture =
        IndexedPicture::blank(layout.columns * tile_width, rows * tile_width, std::move(colours));
    for (u32 cell = 0; cell * layout.cell_size() + 1 < bytes.size(); ++cell) {
        const PixelArea area = layout.area_of(cell);
        if (layout.is_map) {
            const TileName name = layout.name_in(&bytes[2 * cell]);
            picture.draw_tile(tile_in(tiles, name.tile()), area.x, area.y, TileLook::of(name));
        } else {
            picture.draw_tile(tile_in(bytes, cell), area.x, area.y);
        }
    }
    return picture;
}

}  // namespace scarab

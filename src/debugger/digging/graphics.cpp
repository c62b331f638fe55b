#include "debugger/digging/graphics.hpp"

#include <algorithm>

#include "debugger/video/video_state.hpp"

namespace scarab::debugger::digging {

Bytes Material::read(const Inspector& inspector, u32 offset, u32 length) const {
    offset = std::min(offset, size());
    if (!unpacked) {
        return read_from(inspector, spot.at(spot.offset + offset), length);
    }
    const auto first = unpacked->begin() + offset;
    return {first, first + std::min(length, size() - offset)};
}

std::string Material::describe(const Inspector& inspector) const {
    return inspector.describe(spot.name()) + (unpacked ? ", unpacked" : "");
}

Material vram_material(const Inspector& inspector) {
    return {{{Space::Vram, 0}, inspector.size_of(Space::Vram)}};
}

std::vector<u32> colours_of(const Inspector& inspector, const PaletteChoice& choice, bool for_map) {
    constexpr u32 all_colours = 4 * colours_per_line;
    const u32 count = for_map ? all_colours : colours_per_line;
    if (choice.kind == PaletteChoice::Kind::Greys) {
        return video::grey_colours(count);
    }
    const bool of_cram = choice.kind == PaletteChoice::Kind::Cram;
    Bytes bytes = of_cram ? inspector.peek_range({Space::Cram, 0}, 2 * all_colours)
                          : read_from(inspector, choice.spot, 2 * all_colours);
    bytes.resize(2 * all_colours);
    const u32 first = of_cram ? choice.line * colours_per_line : 0;
    std::vector<u16> words(count);
    for (u32 index = 0; index < count; ++index) {
        words[index] = load_be16(&bytes[(first + index) % all_colours * 2]);
    }
    return colours_of_cram(words);
}

Result<IndexedPicture> draw_material(const Inspector& inspector, const Material& material,
                                     u32 offset, u32 length, const SheetLayout& layout,
                                     const Material& tiles, const PaletteChoice& palette) {
    constexpr std::size_t most_cells = 1 << 20;
    constexpr std::size_t most_rows = 1 << 16;
    const Bytes bytes = material.read(inspector, offset, length);
    if (bytes.empty()) {
        return Error{"there are no bytes to draw"};
    }
    if (bytes.size() / layout.cell_size() > most_cells ||
        layout.bands_for(bytes.size()) * layout.band_height() > most_rows) {
        return Error{"a picture takes up to 1,048,576 cells, in up to 65,536 rows"};
    }
    return draw_sheet(bytes, layout,
                      layout.is_map ? tiles.read(inspector, 0, map_tiles_size) : Bytes{},
                      colours_of(inspector, palette, layout.is_map));
}

}  // namespace scarab::debugger::digging

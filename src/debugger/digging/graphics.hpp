// Memory and unpacked blocks as pictures.
#pragma once

#include "debugger/digging/spot.hpp"
#include "formats/tile_sheet.hpp"

namespace scarab::debugger::digging {

// Bytes to look at: a memory from some place on, or the block that was unpacked from there.
struct Material {
    Spot spot;
    std::shared_ptr<const Bytes> unpacked{};

    [[nodiscard]] u32 size() const { return unpacked ? unpacked->size() : spot.left(); }
    // Fewer where it ends.
    [[nodiscard]] Bytes read(const Inspector& inspector, u32 offset, u32 length) const;
    // Such as "$01A2B4 <logo>, unpacked".
    [[nodiscard]] std::string describe(const Inspector& inspector) const;
};

// Where a map's tiles are unless the user says otherwise.
[[nodiscard]] Material vram_material(const Inspector& inspector);
// All that a map can name.
inline constexpr u32 map_tiles_size = 0x10000;

struct PaletteChoice {
    enum class Kind : u8 { Greys, Cram, Memory };

    Kind kind = Kind::Greys;
    int line = 0;  // of CRAM; a map's own lines count on from it
    Spot spot{};   // of CRAM words in memory

    bool operator==(const PaletteChoice&) const = default;
};

// One line of colours, or four for a map.
[[nodiscard]] std::vector<u32> colours_of(const Inspector& inspector, const PaletteChoice& choice,
                                          bool for_map = false);

// Up to `length` bytes from `offset`. Fails for none, and for too many.
Result<IndexedPicture> draw_material(const Inspector& inspector, const Material& material,
                                     u32 offset, u32 length, const SheetLayout& layout,
                                     const Material& tiles, const PaletteChoice& palette);

}  // namespace scarab::debugger::digging

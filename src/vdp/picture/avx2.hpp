// The inner loops of the picture, 32 pixels at a time. Each has a plain twin beside its caller.
#pragma once

#include <span>

#include "vdp/picture/layer.hpp"
#include "vdp/picture/palette.hpp"
#include "vdp/picture/sprite_list.hpp"

namespace scarab::vdp::avx2 {

// Where this is false the functions do not exist, and their calls must depend on it.
#if defined(__x86_64__)
#define SCARAB_VDP_AVX2 __attribute__((target("avx2")))
inline constexpr bool is_built = true;
#else
#define SCARAB_VDP_AVX2
inline constexpr bool is_built = false;
#endif

inline constexpr int fewest_columns = 4;
inline constexpr int fewest_pixels = 32;

// Neighbouring columns of a plane, from 64 KB of VRAM.
struct Columns {
    const u8* vram = nullptr;
    unsigned height_shift = 0;
    int count = 0;
    u8* pixels = nullptr;
};

// From one row of a name table, which wraps by `column_mask`.
SCARAB_VDP_AVX2 void fetch_row(const Columns& columns, const u8* row, u32 first_column,
                               u32 column_mask, u32 line_in_cell);
// Each with its own names, as they lie in VRAM, and its own line.
SCARAB_VDP_AVX2 void fetch_scattered(const Columns& columns, const u32* names,
                                     const u32* lines_in_cell);

// A bit for each place in the list whose sprite is on line `y`.
[[nodiscard]] SCARAB_VDP_AVX2 SpriteList::Places sprites_on_line(const SpriteList& list, u32 y);

// Draws one to four cells, not all outside the picture, behind what is there. Tells whether any
// pixels met.
[[nodiscard]] SCARAB_VDP_AVX2 bool draw_sprite(u16 name, int x, std::span<const u32> patterns,
                                               int width, Layer& layer);

// Merges the layers and looks up their colours, with no layer forced.
SCARAB_VDP_AVX2 void paint(const Layers& layers, const Palette& palette, const Registers& registers,
                           int begin, int end, u32* row);

}  // namespace scarab::vdp::avx2

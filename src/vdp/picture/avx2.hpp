// The inner loops of the picture, 32 pixels at a time. Each has a plain twin beside its caller.
#pragma once

#include <span>

#include "vdp/picture/layer.hpp"
#include "vdp/picture/palette.hpp"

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

// The names of neighbouring columns of a plane, taken apart once for all the lines of their cells.
// They are in groups of four columns, the last of which may overlap the one before.
struct CellRun {
    static constexpr int most_groups = 6;

    int columns = 0;
    bool all_alike = false;
    bool any_mirrored = false;
    alignas(32) std::array<u16, most_groups * 8> addresses{};  // of the first line's patterns
    // Four bytes for each cell. A mirrored one has them all set.
    alignas(32) std::array<u8, most_groups * 32> attributes{};
    alignas(32) std::array<u8, most_groups * 32> mirrored{};
};

// From one row of a name table, which wraps by `column_mask`.
SCARAB_VDP_AVX2 void read_names(CellRun& run, int columns, const u8* row, u32 start,
                                u32 column_mask, unsigned height_shift);
// Each column has its own names, as they lie in VRAM, and starts at its own line.
SCARAB_VDP_AVX2 void read_scattered_names(CellRun& run, int columns, const u32* names,
                                          const u32* lines, unsigned height_shift);
// From 64 KB of VRAM.
SCARAB_VDP_AVX2 void fetch_cells(const CellRun& run, const u8* vram, u32 line_in_cell, u8* pixels);

// Draws one to four cells, not all outside the picture, behind what is there. Tells whether any
// pixels met.
[[nodiscard]] SCARAB_VDP_AVX2 bool draw_sprite(u16 name, int x, std::span<const u32> patterns,
                                               int width, Layer& layer);

// Merges the layers and looks up their colours, with no layer forced. The span is a multiple of
// `fewest_pixels` long.
SCARAB_VDP_AVX2 void paint(const Layers& layers, const Palette& palette, const Registers& registers,
                           int begin, int end, u32* row);

}  // namespace scarab::vdp::avx2

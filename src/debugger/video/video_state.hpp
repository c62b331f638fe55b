// What the viewers of the picture look at, and the tiles and colours that they all draw with.
#pragma once

#include "formats/indexed_picture.hpp"
#include "vdp/state.hpp"

namespace scarab::debugger {
class Inspector;
class Session;
}  // namespace scarab::debugger

namespace scarab::debugger::video {

using vdp::Registers;
using vdp::State;

// As it will be once the words that wait in the FIFO have been written.
[[nodiscard]] State state_of(const Inspector& inspector);

// Interlace mode 2 has two rows of the picture to a line, and tiles twice as high.
[[nodiscard]] constexpr int rows_in_line(const Registers& registers) {
    return registers.interlace() == vdp::Interlace::DoubleResolution ? 2 : 1;
}
[[nodiscard]] constexpr int tile_height(const Registers& registers) {
    return 8 * rows_in_line(registers);
}
[[nodiscard]] constexpr u32 tile_size(const Registers& registers) {
    return tile_height(registers) * bytes_per_tile_row;
}
[[nodiscard]] constexpr u32 tile_count(const Registers& registers) {
    return vdp::vram_size / tile_size(registers);
}
// A tile's number wraps round VRAM.
[[nodiscard]] constexpr u32 tile_address(const Registers& registers, u32 tile) {
    return tile * tile_size(registers) % vdp::vram_size;
}

// As the VDP fetches it. `upper` is the bit that moves a layer's tiles in 128 KB mode.
void draw_fetched_tile(const State& state, u32 tile, bool upper, IndexedPicture& picture, int x,
                       int y, TileLook look);

// CRAM's 64, and with `shaded` the same in shadow and then in highlight.
[[nodiscard]] std::vector<u32> colours_of(const State& state, bool shaded = false);
// Line after line from clear to white, for tiles whose colours are not known.
[[nodiscard]] std::vector<u32> grey_colours(u32 count);
// A row of squares for each line of CRAM, and in shadow/highlight mode for its other shades too.
[[nodiscard]] IndexedPicture palettes_picture(const State& state);

// The bits that CRAM lacks are dropped.
Result<> set_colour(Session& session, int index, u16 word);

// "PXY", with a dot for each that is not set.
[[nodiscard]] std::string attribute_letters(TileName name);
// "priority, flipped in X", or empty.
[[nodiscard]] std::string attributes_text(TileName name);
// "#RRGGBB".
[[nodiscard]] std::string colour_text(u32 colour);

}  // namespace scarab::debugger::video

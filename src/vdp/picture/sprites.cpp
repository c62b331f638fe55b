#include "vdp/picture/sprites.hpp"

#include <algorithm>
#include <utility>

#include "vdp/picture/cell_row.hpp"

namespace scarab::vdp {

namespace {

// The picture's top left corner in sprite coordinates.
constexpr int sprite_origin = 128;

constexpr u32 cells_wide(u8 size) {
    return bits<3, 2>(size) + 1;
}

constexpr u32 cells_high(u8 size) {
    return bits<1, 0>(size) + 1;
}

// Reads the cache for the line after the beam's.
class NextLine {
public:
    explicit NextLine(const State& state)
        : cache_{state.sprites.cache.data()},
          y_mask_{state.beam.double_resolution() ? 0x3FFU : 0x1FFU},
          y_{state.beam.picture_line(state.beam.v + 1 + sprite_origin) & y_mask_} {}

    // Very large for a sprite that starts below the line.
    [[nodiscard]] u32 row(u32 sprite) const {
        return y_ - (load_be16(&cache_[sprite * 4]) & y_mask_);
    }
    [[nodiscard]] u8 size(u32 sprite) const { return bits<3, 0>(cache_[sprite * 4 + 2]); }
    [[nodiscard]] u32 link(u32 sprite) const { return bits<6, 0>(cache_[sprite * 4 + 3]); }

private:
    const u8* cache_;
    u32 y_mask_;
    u32 y_;
};

// The pixels of a cell at `x` that lie inside the picture.
CellRow visible_mask(int x, int width) {
    constexpr CellRow all = ~CellRow{0};
    if (x < 0) {
        return all << (-x * 8);
    }
    return x + 8 > width ? all >> ((x + 8 - width) * 8) : all;
}

// Draws the first `cells` of the sprite behind what is there. Tells whether any pixels met.
bool draw_sprite(const State& state, const LineSprite& sprite, int cells, Layer& layer) {
    const unsigned height_shift = state.beam.cell_height_shift();
    const u32 height = cells_high(sprite.size) << height_shift;
    const u32 row = (flipped_vertically(sprite.name) ? height - 1 - sprite.row : sprite.row) %
                    (4U << height_shift);
    const int width = state.registers.width();

    CellRow overlap = 0;
    for (int cell = 0; cell < cells; ++cell) {
        const int x = sprite.x - sprite_origin + cell * 8;
        if (x <= -8 || x >= width) {
            continue;
        }
        // Tiles run down each column of cells first.
        const u32 column =
            flipped_horizontally(sprite.name) ? cells_wide(sprite.size) - 1 - cell : cell;
        const u32 tile = sprite.name + column * cells_high(sprite.size);
        const CellRow pixels =
            fetch_cell_row(state, sprite.name, tile, row, height_shift) & visible_mask(x, width);
        const CellRow in_front = load_cell_row(layer.at(x));
        const CellRow taken = opaque_mask(in_front);
        overlap |= taken & opaque_mask(pixels);
        store_cell_row(layer.at(x), (in_front & taken) | (pixels & ~taken));
    }
    return overlap != 0;
}

}  // namespace

void find_sprites(State& state) {
    Sprites& sprites = state.sprites;
    const NextLine line{state};
    const unsigned height_shift = state.beam.cell_height_shift();
    const u32 table_size = state.registers.width() / 4;
    const u32 line_limit = state.registers.width() / 16;

    u32 count = 0;
    u32 sprite = 0;
    // Each slot of horizontal blanking looks at two sprites.
    for (int left = static_cast<int>(table_size) - 2 * sprites.lost_slots; left > 0; --left) {
        if (line.row(sprite) < cells_high(line.size(sprite)) << height_shift) {
            if (count == line_limit) {
                sprites.overflow = true;
                break;
            }
            sprites.found[count++] = static_cast<u8>(sprite);
        }
        sprite = line.link(sprite);
        if (sprite == 0 || sprite >= table_size) {
            break;
        }
    }
    sprites.found_count = static_cast<u8>(count);
}

void fetch_sprite_attributes(State& state) {
    Sprites& sprites = state.sprites;
    const NextLine line{state};
    const u32 row_mask = (4U << state.beam.cell_height_shift()) - 1;
    for (unsigned i = 0; i < sprites.found_count; ++i) {
        const u32 sprite = sprites.found[i];
        const u32 entry = state.registers.sprite_table_address() + sprite * 8;
        sprites.fetched[i] = {.name = state.vram_word(entry + 4),
                              .x = static_cast<u16>(bits<8, 0>(state.vram_word(entry + 6))),
                              .size = line.size(sprite),
                              .row = static_cast<u8>(line.row(sprite) & row_mask)};
    }
    sprites.fetched_count = std::exchange(sprites.found_count, 0);
}

void draw_sprites(State& state, Layer& layer) {
    Sprites& sprites = state.sprites;
    layer.clear();

    // A slot of horizontal blanking fetches one cell, whether or not it will be seen.
    int cells_left = std::max(state.registers.width() / 8 - sprites.lost_slots, 0);
    // X = 0 hides the sprites that follow, but only after a cell with another X.
    bool can_mask = std::exchange(sprites.ran_out_of_cells, false);
    bool masked = false;
    for (const LineSprite& sprite : std::span{sprites.fetched}.first(sprites.fetched_count)) {
        masked = masked || (can_mask && sprite.x == 0);
        can_mask = can_mask || sprite.x != 0;
        const int cells = static_cast<int>(cells_wide(sprite.size));
        if (!masked && draw_sprite(state, sprite, std::min(cells, cells_left), layer)) {
            sprites.collision = true;
        }
        cells_left -= cells;
        if (cells_left < 0) {
            sprites.ran_out_of_cells = true;
            sprites.overflow = true;
            break;
        }
    }
}

}  // namespace scarab::vdp

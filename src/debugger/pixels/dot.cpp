#include "debugger/pixels/dot.hpp"

#include <algorithm>
#include <array>

#include "vdp/picture/cell_row.hpp"
#include "vdp/picture/planes.hpp"
#include "vdp/video_memory.hpp"

namespace scarab::debugger::pixels {

namespace {

constexpr int sprite_origin = 128;
constexpr u8 brightening_colour = 62;
constexpr u8 darkening_colour = 63;

class DotReader {
public:
    DotReader(const vdp::State& state, u32 line, int x)
        : state_{state},
          registers_{state.registers},
          height_shift_{state.beam.cell_height_shift()},
          line_{line},
          x_{x} {}

    [[nodiscard]] LayerDot plane_a() const {
        const auto in_window = [&](int x) { return window_covers(state_.latches, line_, x); };
        if (in_window(x_)) {
            const u32 row_bytes = registers_.h40() ? 128 : 64;
            const u32 y = state_.beam.picture_line(line_);
            return cell(LayerKind::Window,
                        registers_.window_table_address() + (y >> height_shift_) % 32 * row_bytes +
                            x_ / 8 * 2,
                        x_, y);
        }
        // Right of the window, the part column repeats the next one.
        const int fine = state_.latches.horizontal_scroll[0] % vdp::column_width;
        const bool in_gap = x_ >= vdp::column_width && x_ % vdp::column_width < fine &&
                            in_window(x_ - vdp::column_width);
        return scrolled(vdp::Plane::A, in_gap ? x_ + vdp::column_width : x_);
    }

    [[nodiscard]] LayerDot plane_b() const { return scrolled(vdp::Plane::B, x_); }

    // The first that is not clear, as far as the line's cells last and no sprite masks the rest.
    [[nodiscard]] LayerDot sprite(const vdp::Sprites& sprites) const {
        bool can_mask = sprites.ran_out_of_cells;
        int cells_left = registers_.width() / 8;
        for (unsigned i = 0; i < sprites.fetched_count; ++i) {
            const vdp::LineSprite& sprite = sprites.fetched[i];
            if (can_mask && sprite.x == 0) {
                break;
            }
            can_mask = can_mask || sprite.x != 0;
            const int wide = bits<3, 2>(sprite.size) + 1;
            const int x = x_ + sprite_origin - sprite.x;
            if (x >= 0 && x < 8 * std::min(wide, cells_left)) {
                if (const LayerDot dot = in_sprite(sprite, sprites.found[i], x); !dot.is_clear()) {
                    return dot;
                }
            }
            cells_left -= wide;
        }
        return {.layer = LayerKind::Sprite};
    }

private:
    [[nodiscard]] LayerDot scrolled(vdp::Plane plane, int x) const {
        static constexpr std::array<u32, 4> row_bytes{64, 128, 0, 256};
        static constexpr std::array<u32, 4> widths{256, 512, 256, 1024};
        const auto index = static_cast<unsigned>(plane);
        const u16 scroll = state_.latches.horizontal_scroll[index];
        const int column =
            (x + vdp::column_width - scroll % vdp::column_width) / vdp::column_width - 1;
        const u32 y = state_.beam.picture_line(line_) + vertical_scroll(index, column);
        const u32 row = (y >> height_shift_) & (registers_.plane_height_code() << 5 | 31);
        const u32 plane_x = static_cast<u32>(x - scroll) % widths[registers_.plane_width_code()];
        const u32 offset = row * row_bytes[registers_.plane_width_code()] + plane_x / 8 * 2;
        return cell(plane == vdp::Plane::A ? LayerKind::PlaneA : LayerKind::PlaneB,
                    registers_.name_table_address(plane) + offset % 0x2000, plane_x, y);
    }

    [[nodiscard]] u32 vertical_scroll(unsigned plane, int column) const {
        if (!registers_.column_scroll()) {
            return state_.latches.vertical_scroll[plane];
        }
        if (column < 0) {
            return registers_.h40() ? state_.vsram[38] & state_.vsram[39] : 0;
        }
        return state_.vsram[(column * 2 + plane) % vdp::vsram_words];
    }

    [[nodiscard]] LayerDot cell(LayerKind layer, u32 name_address, u32 x, u32 y) const {
        const u16 name = fetch_word(state_, name_address);
        const u32 last_row = (1U << height_shift_) - 1;
        LayerDot dot = in_tile(layer, name, name, x % 8,
                               vdp::flipped_vertically(name) ? ~y & last_row : y & last_row);
        dot.name_address = name_address % vdp::vram_size;
        return dot;
    }

    [[nodiscard]] LayerDot in_sprite(const vdp::LineSprite& sprite, int number, u32 x) const {
        const u32 wide = bits<3, 2>(sprite.size) + 1;
        const u32 high = bits<1, 0>(sprite.size) + 1;
        const u32 column = vdp::flipped_horizontally(sprite.name) ? wide - 1 - x / 8 : x / 8;
        const u32 row = vdp::flipped_vertically(sprite.name)
                            ? (high << height_shift_) - 1 - sprite.row
                            : sprite.row;
        LayerDot dot = in_tile(LayerKind::Sprite, sprite.name, sprite.name + column * high, x % 8,
                               row % (4U << height_shift_));
        dot.name_address = (registers_.sprite_table_address() + number * 8 + 4) % vdp::vram_size;
        dot.sprite = number;
        dot.columns = static_cast<int>(wide);
        dot.rows = static_cast<int>(high);
        return dot;
    }

    // `row` is after any flip, and may run on into the tiles that follow.
    [[nodiscard]] LayerDot in_tile(LayerKind layer, u16 name, u32 tile, u32 x, u32 row) const {
        const u32 column = vdp::flipped_horizontally(name) ? 7 - x : x;
        const u32 address = vdp::pattern_address(tile, row, height_shift_, false) % vdp::vram_size;
        const u32 colour = fetch_long(state_, address) >> (28 - 4 * column) & vdp::pixel_colour;
        const u32 tile_size = 4U << height_shift_;
        return {.layer = layer,
                .colour = static_cast<u8>(bits<14, 13>(name) << 4 | colour),
                .has_priority = bit<15>(name),
                .name = name,
                .tile = address / tile_size,
                .tile_address = address - address % tile_size,
                .byte_address = address + column / 2};
    }

    const vdp::State& state_;
    const vdp::Registers& registers_;
    unsigned height_shift_;
    u32 line_;
    int x_;
};

Shade shade_of(const Dot& dot, bool planes_are_dark) {
    const bool is_lit_sprite = dot.shown.layer == LayerKind::Sprite &&
                               (dot.shown.has_priority || dot.shown.colour % 16 == 14);
    const bool is_dark = planes_are_dark && !is_lit_sprite;
    if (dot.shading_sprite && dot.shading_sprite->colour == brightening_colour) {
        return is_dark ? Shade::Normal : Shade::Highlight;
    }
    return is_dark || dot.shading_sprite ? Shade::Shadow : Shade::Normal;
}

}  // namespace

Dot dot_at(const vdp::State& state, const vdp::Sprites& sprites, u32 line, int x) {
    const vdp::Registers& registers = state.registers;
    Dot dot;
    dot.shown.colour = registers.backdrop();
    dot.is_blanked = !registers.display_enabled() || !registers.mode5() ||
                     (registers.left_column_blanked() && x < 8);
    if (dot.is_blanked) {
        return dot;
    }

    const DotReader reader{state, line, x};
    const std::array layers{reader.sprite(sprites), reader.plane_a(), reader.plane_b()};
    for (const bool has_priority : {true, false}) {
        std::ranges::copy_if(layers, std::back_inserter(dot.covered), [&](const LayerDot& layer) {
            return !layer.is_clear() && layer.has_priority == has_priority;
        });
    }
    const auto take_front = [&] {
        const LayerDot front = dot.covered.front();
        dot.covered.erase(dot.covered.begin());
        return front;
    };
    if (registers.shadow_highlight() && !dot.covered.empty() &&
        dot.covered[0].layer == LayerKind::Sprite &&
        (dot.covered[0].colour == brightening_colour ||
         dot.covered[0].colour == darkening_colour)) {
        dot.shading_sprite = take_front();
    }
    if (!dot.covered.empty()) {
        dot.shown = take_front();
    }
    if (registers.shadow_highlight()) {
        dot.shade = shade_of(dot, !layers[1].has_priority && !layers[2].has_priority);
    }
    return dot;
}

}  // namespace scarab::debugger::pixels

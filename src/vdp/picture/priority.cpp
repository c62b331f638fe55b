#include "vdp/picture/priority.hpp"

#include <cstring>

#include "vdp/picture/cell_row.hpp"
#include "vdp/picture/palette.hpp"

namespace scarab::vdp {

namespace {

// Sixteen pixels side by side. A comparison gives all ones or all zeros in each lane.
using Pixels = u8 __attribute__((vector_size(16)));
using Mask = s8 __attribute__((vector_size(16)));
constexpr int lanes = sizeof(Pixels);

Pixels load(const Layer& layer, int x) {
    Pixels pixels;
    std::memcpy(&pixels, layer.at(x), sizeof pixels);
    return pixels;
}

Pixels all(u8 value) {
    return Pixels{} + value;
}

Mask is_clear(Pixels pixels) {
    return (pixels & pixel_colour) == 0;
}

Mask is_low(Pixels pixels) {
    return (pixels & pixel_priority) == 0;
}

// The upper layer shows unless it is clear, or the lower one alone has priority.
Mask shows_over(Pixels upper, Pixels lower) {
    return ~is_clear(upper) & (is_clear(lower) | is_low(lower) | ~is_low(upper));
}

Pixels over_backdrop(Pixels pixels, u8 backdrop) {
    return is_clear(pixels) ? all(backdrop) : pixels & pixel_cram_index;
}

Pixels merge_plain(Pixels a, Pixels b, Pixels sprite, u8 backdrop) {
    const Pixels plane = shows_over(a, b) ? a : b;
    return over_backdrop(shows_over(sprite, plane) ? sprite : plane, backdrop);
}

Pixels merge_shaded(Pixels a, Pixels b, Pixels sprite, u8 backdrop) {
    const Pixels plane = shows_over(a, b) ? a : b;
    const Mask sprite_wins = shows_over(sprite, plane);
    // The last two colours of the last palette line are not drawn: they shade what lies behind.
    const Mask brightens = sprite_wins & ((sprite & pixel_cram_index) == 62);
    const Mask darkens = sprite_wins & ((sprite & pixel_cram_index) == 63);
    const Mask sprite_shows = sprite_wins & ~brightens & ~darkens;

    // A cell with priority casts light even where it is clear. Colour 14 of a sprite is never dark.
    const Mask lit_sprite = sprite_shows & (~is_low(sprite) | ((sprite & pixel_colour) == 14));
    const Mask dark = is_low(a | b) & ~lit_sprite;
    const Pixels shadowed = (darkens | (dark & ~brightens)) ? all(shade_shadow) : all(shade_normal);
    const Pixels shade = (brightens & ~dark) ? all(shade_highlight) : shadowed;
    return over_backdrop(sprite_shows ? sprite : plane, backdrop) | shade;
}

}  // namespace

void merge_layers(const Layers& layers, const Registers& registers, int begin, int end,
                  Layer& merged) {
    const bool shaded = registers.shadow_highlight();
    const u8 backdrop = registers.backdrop();
    for (int x = begin - begin % lanes; x < end; x += lanes) {
        const Pixels a = load(layers.plane_a, x);
        const Pixels b = load(layers.plane_b, x);
        const Pixels sprite = load(layers.sprites, x);
        const Pixels result =
            shaded ? merge_shaded(a, b, sprite, backdrop) : merge_plain(a, b, sprite, backdrop);
        std::memcpy(merged.at(x), &result, sizeof result);
    }
    if (registers.left_column_blanked()) {
        std::memset(merged.at(0), backdrop, 8);
    }
}

}  // namespace scarab::vdp

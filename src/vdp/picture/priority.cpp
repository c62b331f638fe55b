#include "vdp/picture/priority.hpp"

#include "vdp/picture/cell_row.hpp"
#include "vdp/picture/palette.hpp"

namespace scarab::vdp {

namespace {

// A comparison gives all ones or all zeros in each lane.
using Mask = s8 __attribute__((vector_size(16)));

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

template <typename PixelsAt>
void store_span(int begin, int end, Layer& merged, PixelsAt pixels_at) {
    for (int x = begin & -lanes; x < end; x += lanes) {
        merged.store(x, pixels_at(x));
    }
}

const Layer& layer_named(ForcedLayer forced, const Layers& layers) {
    if (forced == ForcedLayer::Sprites) {
        return layers.sprites;
    }
    return forced == ForcedLayer::PlaneA ? layers.plane_a : layers.plane_b;
}

// A forced layer drives the colour bus against the one that won, and a zero from either prevails.
void mix_in_forced_layer(const Layers& layers, ForcedLayer forced, int begin, int end,
                         Layer& merged) {
    store_span(begin, end, merged, [&](int x) {
        const Pixels pixels = layer_named(forced, layers).load(x);
        const Pixels mixed = merged.load(x) & (pixels | (shade_shadow | shade_highlight));
        // A forced sprite with priority casts light even where it is clear.
        const Mask lit =
            forced == ForcedLayer::Sprites ? is_clear(pixels) & ~is_low(pixels) : Mask{};
        return lit ? mixed & pixel_cram_index : mixed;
    });
}

}  // namespace

void merge_layers(const Layers& layers, const State& state, int begin, int end, Layer& merged) {
    const bool shaded = state.registers.shadow_highlight();
    const ForcedLayer forced = state.debug.forced_layer();
    // The backdrop keeps off the colour bus while a layer is forced.
    const u8 backdrop = forced == ForcedLayer::None ? state.registers.backdrop() : pixel_cram_index;
    store_span(begin, end, merged, [&](int x) {
        const Pixels a = layers.plane_a.load(x);
        const Pixels b = layers.plane_b.load(x);
        const Pixels sprite = layers.sprites.load(x);
        return shaded ? merge_shaded(a, b, sprite, backdrop) : merge_plain(a, b, sprite, backdrop);
    });
    if (forced != ForcedLayer::None) {
        mix_in_forced_layer(layers, forced, begin, end, merged);
    }
}

void show_forced_layer(const Layers& layers, const State& state, int begin, int end,
                       Layer& merged) {
    const Layer& forced = layer_named(state.debug.forced_layer(), layers);
    const u8 shade = blank_shade(state);
    store_span(begin, end, merged,
               [&](int x) { return (forced.load(x) & pixel_cram_index) | shade; });
}

}  // namespace scarab::vdp

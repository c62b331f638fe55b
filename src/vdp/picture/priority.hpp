// Which layer shows, and in which shade.
#pragma once

#include "vdp/picture/layer.hpp"
#include "vdp/picture/palette.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// While the debug register hides the layers, the two spare bits of register 7 choose the shade.
[[nodiscard]] inline u8 blank_shade(const State& state) {
    if (!state.debug.layers_hidden()) {
        return shade_normal;
    }
    const u8 shades = state.registers.raw[7];
    return bit<7>(shades) ? shade_highlight : shades & shade_shadow;
}

// The palette index of the backdrop where no layer is let through.
[[nodiscard]] inline u8 blank_index(const State& state) {
    return state.registers.backdrop() | blank_shade(state);
}

// These write a palette index for each x from `begin` up to `end`, and may write some on either
// side. The second is for the border and for a hidden picture, where only a forced layer shows.
void merge_layers(const Layers& layers, const State& state, int begin, int end, Layer& merged);
void show_forced_layer(const Layers& layers, const State& state, int begin, int end, Layer& merged);

}  // namespace scarab::vdp

// The two scrolling planes and the window.
#pragma once

#include "vdp/picture/layer.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// The VDP fetches 16 pixels at a time. Column -1 supplies what scrolling pulls in at the left.
inline constexpr int column_width = 16;
inline constexpr int first_column = -1;

// Fetches columns `begin` up to `end` of line `v`. The window takes the place of plane A.
void fetch_columns(const State& state, u32 v, int begin, int end, Layer& plane_a, Layer& plane_b);

}  // namespace scarab::vdp

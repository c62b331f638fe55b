// How long a VDP that nobody writes to goes on giving the same answers. Each function gives a time
// before which nothing changes; the change itself may come later.
#pragma once

#include "vdp/state.hpp"

namespace scarab::vdp {

// These bits of the status port read as they do now at every earlier time, unless an
// interrupt is acknowledged. Reads in between may be left out if one follows: it clears the sprite
// flags as they would have.
[[nodiscard]] Ticks status_steady_until(const State& state, u16 mask);

// Like `Vdp::next_event`, but passes over the lines that raise no enabled interrupt and end no
// frame.
[[nodiscard]] Ticks next_signal(const State& state);

}  // namespace scarab::vdp

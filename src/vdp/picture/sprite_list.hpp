// The sprites in the order in which their links lead to them, so that a line can be compared with
// many at once. It is made from the state's cache.
#pragma once

#include <array>

#include "vdp/state.hpp"

namespace scarab::vdp {

struct SpriteList {
    static constexpr unsigned room = 96;
    using Places = std::array<u32, room / 32>;

    // As far as one line's search can go. What lies beyond means nothing.
    unsigned length = 0;
    // One more, for where the search would go next.
    std::array<u8, room> numbers{};
    alignas(32) std::array<u16, room> tops{};
    alignas(32) std::array<u16, room> last_rows{};
};

}  // namespace scarab::vdp

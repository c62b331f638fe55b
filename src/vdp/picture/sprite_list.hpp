// The sprites in the order in which their links lead to them, and which of them are on each line.
// It is made from the state's cache, and saves following the links again for every line.
#pragma once

#include <array>

#include "vdp/state.hpp"

namespace scarab::vdp {

struct SpriteList {
    static constexpr int most_lines = 241;  // with the one below the picture

    // A bit for each place in the list.
    using Places = std::array<u64, 2>;

    // As far as one line's search can go.
    unsigned length = 0;
    // One more, for where the search would go next.
    std::array<u8, Sprites::most_in_table + 1> numbers{};

    // In sprite coordinates.
    u32 first_line = 0;
    u32 line_count = 0;
    std::array<Places, 2 * most_lines + 1> on_line{};
};

}  // namespace scarab::vdp

#pragma once

#include <array>

#include "vdp/state.hpp"

namespace scarab::vdp {

// Added to a CRAM index.
inline constexpr u8 shade_normal = 0x00;
inline constexpr u8 shade_shadow = 0x40;
inline constexpr u8 shade_highlight = 0x80;

// CRAM as 0x00RRGGBB, in each of the three shades.
class Palette {
public:
    [[nodiscard]] u32 operator[](u8 shaded_index) const { return colours_[shaded_index]; }

    void decode(const State& state, unsigned index);
    void decode_all(const State& state);

private:
    std::array<u32, 3 * cram_words> colours_{};
};

}  // namespace scarab::vdp

#pragma once

#include <array>

#include "formats/dac_levels.hpp"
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

    // Mode 5's intensities, 0 to 7, by CRAM index. Green is in the upper nibble.
    [[nodiscard]] const u8* reds_and_greens() const { return reds_and_greens_.data(); }
    [[nodiscard]] const u8* blues() const { return blues_.data(); }

    void decode(const State& state, unsigned index);
    void decode_all(const State& state);

private:
    std::array<u32, 3 * cram_words> colours_{};
    std::array<u8, cram_words> reds_and_greens_{};
    std::array<u8, cram_words> blues_{};
};

}  // namespace scarab::vdp

#include "vdp/picture/palette.hpp"

namespace scarab::vdp {

namespace {

// The DAC's 15 steps as measured on a console. Normal colours use every second one, shadow the
// lower half and highlight the upper half.
constexpr std::array<u32, 15> dac_levels{0,   29,  52,  70,  87,  101, 116, 130,
                                         144, 158, 172, 187, 206, 228, 255};

constexpr u32 to_rgb(u16 colour, unsigned lowest, unsigned stride) {
    const auto level = [&](u32 intensity) { return dac_levels[lowest + intensity * stride]; };
    return level(bits<3, 1>(colour)) << 16 | level(bits<7, 5>(colour)) << 8 |
           level(bits<11, 9>(colour));
}

}  // namespace

void Palette::decode(const State& state, unsigned index) {
    constexpr u16 lowest_bits = 0x222;
    const u16 colour =
        state.cram[index] & (state.registers.full_colour() ? cram_bits : lowest_bits);
    colours_[shade_normal + index] = to_rgb(colour, 0, 2);
    colours_[shade_shadow + index] = to_rgb(colour, 0, 1);
    colours_[shade_highlight + index] = to_rgb(colour, 7, 1);
}

void Palette::decode_all(const State& state) {
    for (unsigned index = 0; index < cram_words; ++index) {
        decode(state, index);
    }
}

}  // namespace scarab::vdp

#include "vdp/picture/palette.hpp"

namespace scarab::vdp {

namespace {

constexpr u32 to_rgb(u16 colour, unsigned lowest, unsigned stride) {
    const auto level = [&](u32 intensity) -> u32 {
        return dac_levels[lowest + intensity * stride];
    };
    return level(bits<3, 1>(colour)) << 16 | level(bits<7, 5>(colour)) << 8 |
           level(bits<11, 9>(colour));
}

// By CRAM's nine bits, as blue, then green, then red.
constexpr auto shades_of_colour = [] {
    std::array<std::array<u32, 3>, 512> table{};
    for (u32 packed = 0; packed < table.size(); ++packed) {
        const u16 colour =
            bits<8, 6>(packed) << 9 | bits<5, 3>(packed) << 5 | bits<2, 0>(packed) << 1;
        table[packed] = {to_rgb(colour, 0, 2), to_rgb(colour, 0, 1), to_rgb(colour, 7, 1)};
    }
    return table;
}();

// Mode 4 reads CRAM's nine bits as two each of red, green and blue, and has two steps of its own.
constexpr u32 to_mode4_rgb(u16 colour) {
    constexpr std::array<u32, 4> levels{0, 99, 162, 255};
    const u32 packed = bits<7, 5>(colour) << 3 | bits<3, 1>(colour);
    return levels[bits<1, 0>(packed)] << 16 | levels[bits<3, 2>(packed)] << 8 |
           levels[bits<5, 4>(packed)];
}

}  // namespace

void Palette::decode(const State& state, unsigned index) {
    const Registers& registers = state.registers;
    // Register 0 bit 2 lets through the two upper bits of each component, which are all of mode
    // 4's.
    const u16 lowest_bits = registers.mode5() ? 0x222 : 0;
    const u16 colour = state.cram[index] & (registers.full_colour() ? cram_bits : lowest_bits);
    const auto [normal, shadow, highlight] =
        shades_of_colour[bits<11, 9>(colour) << 6 | bits<7, 5>(colour) << 3 | bits<3, 1>(colour)];
    colours_[shade_normal + index] = registers.mode5() ? normal : to_mode4_rgb(colour);
    colours_[shade_shadow + index] = shadow;
    colours_[shade_highlight + index] = highlight;
    reds_and_greens_[index] = bits<7, 1>(colour);
    blues_[index] = bits<11, 9>(colour);
}

void Palette::decode_all(const State& state) {
    for (unsigned index = 0; index < cram_words; ++index) {
        decode(state, index);
    }
}

}  // namespace scarab::vdp

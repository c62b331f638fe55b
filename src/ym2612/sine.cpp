#include "ym2612/sine.hpp"

#include <cmath>
#include <numbers>

namespace scarab::ym2612 {

u32 logarithm_rom(u32 phase) noexcept {
    const double sine = std::sin((phase + 0.5) * 2 * std::numbers::pi / phase_count);
    return std::lround(-256 * std::log2(sine));
}

u32 power_rom(u32 fraction) noexcept {
    return std::lround(1024 * std::exp2((255 - fraction) / 256.0));
}

SineTables::SineTables() noexcept {
    constexpr u32 half = phase_count / 2;
    for (u32 index = 0; index < rom_size; ++index) {
        for (const u32 phase : {index, half - 1 - index}) {
            logarithms_[phase] = logarithm_rom(index);
            logarithms_[half + phase] = negative + logarithms_[phase];
        }
        u32 logarithm = index;
        for (u32 power = 4 * power_rom(index); power != 0; power /= 2, logarithm += rom_size) {
            powers_[logarithm] = static_cast<s16>(power);
            powers_[negative + logarithm] = static_cast<s16>(-power);
        }
    }
}

const SineTables sine_tables;

void list_sines(const u16* phases, const u16* dampings, s16* outputs, u32 count) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
        outputs[i] = static_cast<s16>(sine_tables.at(phases[i], dampings[i]));
    }
}

}  // namespace scarab::ym2612

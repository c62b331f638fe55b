// An operator's wave. The chip multiplies by adding logarithms, in 256ths of an octave: one ROM
// holds the logarithm of a quarter of a sine, and another turns the sum back into a level.
#pragma once

#include <array>

#include "base/integers.hpp"

namespace scarab::ym2612 {

inline constexpr u32 phase_count = 1024;
inline constexpr u32 rom_size = 256;
inline constexpr u32 logarithm_per_attenuation = 4;

// From this attenuation on an operator gives zero, whatever its phase.
inline constexpr u32 inaudible = 13 * 64;

[[nodiscard]] u32 logarithm_rom(u32 phase) noexcept;
[[nodiscard]] u32 power_rom(u32 fraction) noexcept;

// Both ROMs unfolded, so that an operator is two look-ups and an addition.
class SineTables {
public:
    SineTables() noexcept;

    // 14 bits. `damping` is the attenuation as a logarithm.
    [[nodiscard]] s32 at(u32 phase, std::size_t damping) const {
        return (powers_.data() + damping)[logarithms_[phase % phase_count]];
    }

private:
    // The envelope, the total level and the tremolo, each at its deepest.
    static constexpr u32 largest_damping = logarithm_per_attenuation * (1023 + 1016 + 126);
    static constexpr u32 largest_logarithm = 2137;
    // Where the negative powers start. The logarithms of the wave's second half include it.
    static constexpr u32 negative = largest_logarithm + largest_damping + 1;

    std::array<u16, phase_count> logarithms_{};
    std::array<s16, std::size_t{2} * negative> powers_{};
};

extern const SineTables sine_tables;

// `sine_tables.at` for `count` phases of 10 bits.
void list_sines(const u16* phases, const u16* dampings, s16* outputs, u32 count);

// The same where `has_avx2()`, with the count rounded up to a multiple of `sines_at_once`.
inline constexpr u32 sines_at_once = 32;
void list_sines_with_avx2(const u16* phases, const u16* dampings, s16* outputs, u32 count);

}  // namespace scarab::ym2612

// The master clock, from which every chip's own clock is divided.
#pragma once

#include <limits>

#include "base/integers.hpp"

namespace scarab {

// Master clock ticks: a time since power-on, or a duration.
using Ticks = s64;

// Later than any event, with room to add a duration.
inline constexpr Ticks never = std::numeric_limits<Ticks>::max() / 2;

inline constexpr Ticks ticks_per_m68k_cycle = 7;
inline constexpr Ticks ticks_per_z80_cycle = 15;
inline constexpr Ticks ticks_per_fm_sample = 1008;
inline constexpr Ticks ticks_per_line = 3420;

enum class VideoStandard : u8 { Ntsc, Pal };

[[nodiscard]] constexpr Ticks ticks_per_second(VideoStandard standard) {
    return standard == VideoStandard::Ntsc ? 53'693'175 : 53'203'424;
}

// Without interlace.
[[nodiscard]] constexpr int lines_per_frame(VideoStandard standard) {
    return standard == VideoStandard::Ntsc ? 262 : 313;
}

[[nodiscard]] constexpr double frames_per_second(VideoStandard standard) {
    return static_cast<double>(ticks_per_second(standard)) /
           static_cast<double>(ticks_per_line * lines_per_frame(standard));
}

[[nodiscard]] constexpr double fm_samples_per_second(VideoStandard standard) {
    return static_cast<double>(ticks_per_second(standard)) / ticks_per_fm_sample;
}

}  // namespace scarab

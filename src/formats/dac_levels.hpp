#pragma once

#include <array>

#include "base/integers.hpp"

namespace scarab {

// The video DAC's 15 steps as measured on a console. Normal colours use every second one, shadow
// the lower half and highlight the upper half.
inline constexpr std::array<u8, 16> dac_levels{0,   29,  52,  70,  87,  101, 116, 130,
                                               144, 158, 172, 187, 206, 228, 255};

}  // namespace scarab

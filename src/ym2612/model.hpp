#pragma once

#include "base/integers.hpp"

namespace scarab::ym2612 {

// Early consoles have the discrete YM2612. Later ones have a YM3438 inside the ASIC, whose DAC has
// no step around zero and whose status is live at all four ports.
enum class Model : u8 { Ym2612, Ym3438 };

}  // namespace scarab::ym2612

#pragma once

#include <string_view>

#include "base/integers.hpp"

namespace scarab::ym2612 {

// Early consoles have the discrete YM2612. Later ones have a YM3438 inside the ASIC, whose DAC has
// no step around zero and whose status is live at all four ports.
enum class Model : u8 { Ym2612, Ym3438 };

// As the command line and demos spell it.
[[nodiscard]] constexpr std::string_view model_name(Model model) {
    return model == Model::Ym2612 ? "ym2612" : "ym3438";
}

}  // namespace scarab::ym2612

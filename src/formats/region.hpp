#pragma once

#include <array>
#include <string_view>

#include "base/clock.hpp"

namespace scarab {

// In order of preference, where a game suits several.
enum class Region : u8 { Us, Japan, Europe };

inline constexpr std::array all_regions{Region::Us, Region::Japan, Region::Europe};

// As the command line spells it.
[[nodiscard]] constexpr std::string_view region_code(Region region) {
    return std::array{"us", "jp", "eu"}[static_cast<unsigned>(region)];
}

[[nodiscard]] constexpr VideoStandard video_standard(Region region) {
    return region == Region::Europe ? VideoStandard::Pal : VideoStandard::Ntsc;
}

}  // namespace scarab

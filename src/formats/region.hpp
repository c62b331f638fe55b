#pragma once

#include "base/clock.hpp"

namespace scarab {

enum class Region : u8 { Us, Japan, Europe };

[[nodiscard]] constexpr VideoStandard video_standard(Region region) {
    return region == Region::Europe ? VideoStandard::Pal : VideoStandard::Ntsc;
}

}  // namespace scarab

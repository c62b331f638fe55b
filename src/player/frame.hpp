#pragma once

#include <vector>

#include "base/stereo_sample.hpp"
#include "formats/picture.hpp"

namespace scarab {

struct Frame {
    Picture picture;                  // 256 or 320 wide; 224 or 240 high, doubled by interlace
    std::vector<StereoSample> sound;  // at `Player::sample_rate`
};

}  // namespace scarab

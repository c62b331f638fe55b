#pragma once

#include "base/integers.hpp"

namespace scarab {

struct StereoSample {
    s16 left = 0;
    s16 right = 0;

    bool operator==(const StereoSample&) const = default;
};

}  // namespace scarab

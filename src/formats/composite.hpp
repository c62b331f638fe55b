// A picture as a television shows it through a composite cable.
#pragma once

#include "formats/picture.hpp"

namespace scarab {

// Limits brightness and colour to the bandwidths that they have in the signal, which blends
// dithering and one-pixel stripes. Takes a console's picture, with or without its border, and
// gives one twice as wide that covers the same screen.
[[nodiscard]] Picture through_composite(const Picture& picture, VideoStandard standard);

}  // namespace scarab

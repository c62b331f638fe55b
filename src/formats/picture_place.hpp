#pragma once

#include "formats/indexed_picture.hpp"
#include "formats/picture.hpp"

namespace scarab {

// What `with_border` covers, in the picture's own coordinates.
[[nodiscard]] PixelArea area_with_border(const Picture& picture, VideoStandard standard);

}  // namespace scarab

// Raw pictures and sound as one endless AVI stream. With a pipe for each, writer and reader could
// end up waiting for each other.
#pragma once

#include "base/files.hpp"
#include "base/stereo_sample.hpp"

namespace scarab {

struct AviFormat {
    int width = 0;
    int height = 0;
    u32 frames = 0;  // in `seconds`
    u32 seconds = 0;
    u32 sample_rate = 0;
};

[[nodiscard]] Bytes avi_header(const AviFormat& format);
// What goes in front of one picture's pixels, each of which is the bytes blue, green, red and 0.
[[nodiscard]] Bytes avi_picture_start(const AviFormat& format);
[[nodiscard]] Bytes avi_sound(std::span<const StereoSample> samples);

}  // namespace scarab

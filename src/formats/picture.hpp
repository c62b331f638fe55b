#pragma once

#include <vector>

#include "base/clock.hpp"
#include "base/files.hpp"

namespace scarab {

// The colours that the VDP puts out round the picture.
struct Backdrop {
    u32 above = 0;
    u32 below = 0;
    std::vector<u32> lines;  // beside each; an interlaced picture has two rows to a line

    bool operator==(const Backdrop&) const = default;
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<u32> pixels;  // 0x00RRGGBB, row by row
    Backdrop backdrop{};      // in neither the hash nor a PNG

    bool operator==(const Picture&) const = default;
};

// These three take a console's picture, with or without its border.
[[nodiscard]] inline Ticks ticks_per_pixel(const Picture& picture) {
    return picture.width < 320 ? 10 : 8;
}
[[nodiscard]] inline int rows_per_line(const Picture& picture) {
    return picture.height > lines_per_frame(VideoStandard::Pal) ? 2 : 1;
}
// Width over height on a television.
[[nodiscard]] double television_aspect(const Picture& picture, VideoStandard standard);

// With all that the console sends between blanking intervals: 283 or 347 pixels by 243 lines
// (NTSC) or 294 (PAL).
[[nodiscard]] Picture with_border(const Picture& picture, VideoStandard standard);

// FNV-1a over the colours numbered in order of first appearance, so that emulators with different
// colour levels agree.
[[nodiscard]] u64 picture_hash(const Picture& picture);

Result<> write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace scarab

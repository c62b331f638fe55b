// How the console's picture is dressed and sized for the window.
#pragma once

#include <optional>

#include "formats/picture.hpp"

namespace scarab::ui {

struct PictureOptions {
    bool integer_scaling = false;
    bool square_pixels = false;
    bool border = false;
    bool composite = false;

    bool operator==(const PictureOptions&) const = default;
};

struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

class PictureLook {
public:
    // Does nothing, and returns false, if all three are as they were.
    bool update(const Picture& source, VideoStandard standard, const PictureOptions& options);

    [[nodiscard]] const Picture& picture() const { return dressed_ ? *dressed_ : source_; }
    // The largest that the options allow. Whole multiples are of lines, not of an interlaced
    // picture's rows, so that it keeps its size when a game turns interlace on.
    [[nodiscard]] PixelSize size_in(PixelSize room) const;

private:
    Picture source_;
    VideoStandard standard_ = VideoStandard::Ntsc;
    PictureOptions options_;
    std::optional<Picture> dressed_;
    int lines_ = 1;
    double aspect_ = 1;
};

}  // namespace scarab::ui

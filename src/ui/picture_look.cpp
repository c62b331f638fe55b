#include "ui/picture_look.hpp"

#include <algorithm>
#include <cmath>

#include "formats/composite.hpp"

namespace scarab::ui {

bool PictureLook::update(const Picture& source, VideoStandard standard,
                         const PictureOptions& options) {
    if (standard == standard_ && options == options_ && source == source_) {
        return false;
    }
    source_ = source;
    standard_ = standard;
    options_ = options;
    dressed_ = options.border ? std::optional{with_border(source, standard)} : std::nullopt;
    lines_ = picture().height / rows_per_line(picture());
    aspect_ = options.square_pixels ? static_cast<double>(picture().width) / lines_
                                    : television_aspect(picture(), standard);
    if (options.composite) {
        dressed_ = through_composite(picture(), standard);
    }
    return true;
}

PixelSize PictureLook::size_in(PixelSize room) const {
    const auto width_at = [&](int height) {
        return static_cast<int>(std::lround(height * aspect_));
    };
    for (int times = options_.integer_scaling ? room.height / lines_ : 0; times > 0; --times) {
        if (width_at(times * lines_) <= room.width) {
            return {width_at(times * lines_), times * lines_};
        }
    }
    const int height = std::min(room.height, static_cast<int>(std::lround(room.width / aspect_)));
    return {std::min(room.width, width_at(height)), height};
}

}  // namespace scarab::ui

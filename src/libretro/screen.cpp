#include "libretro/screen.hpp"

#include "formats/picture_place.hpp"

namespace scarab::libretro {

namespace {

double aspect_of(const Picture& picture, VideoStandard standard, Shape shape) {
    switch (shape) {
        case Shape::FourByThree: return 4.0 / 3;
        case Shape::SquarePixels:
            return static_cast<double>(picture.width * rows_per_line(picture)) / picture.height;
        default: return television_aspect(picture, standard);
    }
}

// `shown` has its border, if that is wanted.
retro_system_av_info av_info_of(const Picture& shown, VideoStandard standard, Shape shape) {
    const PixelArea largest = area_with_border({320, 480, {}}, VideoStandard::Pal);
    return {{static_cast<unsigned>(shown.width), static_cast<unsigned>(shown.height),
             static_cast<unsigned>(largest.width), static_cast<unsigned>(largest.height),
             static_cast<float>(aspect_of(shown, standard, shape))},
            {frames_per_second(standard), fm_samples_per_second(standard)}};
}

Picture usual_picture(VideoStandard standard, bool border) {
    const Picture plain{320, 224, {}};
    const PixelArea area = area_with_border(plain, standard);
    return border ? Picture{area.width, area.height, {}} : plain;
}

}  // namespace

Screen::Screen(VideoStandard standard, const Options& options)
    : av_info_{av_info_of(usual_picture(standard, options.border), standard, options.shape)} {}

void Screen::show(const Host& host, const Picture& picture, VideoStandard standard,
                  const Options& options) {
    if (options.border) {
        framed_ = with_border(picture, standard);
    }
    const Picture& shown = options.border ? framed_ : picture;
    const retro_system_av_info old =
        std::exchange(av_info_, av_info_of(shown, standard, options.shape));
    const retro_game_geometry& geometry = av_info_.geometry;
    if (av_info_.timing.fps != old.timing.fps) {
        host.tell(RETRO_ENVIRONMENT_SET_SYSTEM_AV_INFO, av_info_);
    } else if (geometry.base_width != old.geometry.base_width ||
               geometry.base_height != old.geometry.base_height ||
               geometry.aspect_ratio != old.geometry.aspect_ratio) {
        host.tell(RETRO_ENVIRONMENT_SET_GEOMETRY, geometry);
    }
    host.video(shown.pixels.data(), shown.width, shown.height, shown.width * sizeof(u32));
}

}  // namespace scarab::libretro

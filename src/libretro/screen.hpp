// Pictures on their way to the front end, and what it must be told of their size and pace.
#pragma once

#include "formats/picture.hpp"
#include "libretro/options.hpp"

namespace scarab::libretro {

class Screen {
public:
    Screen(VideoStandard standard, const Options& options);

    [[nodiscard]] const retro_system_av_info& av_info() const { return av_info_; }
    // Only inside `retro_run`.
    void show(const Host& host, const Picture& picture, VideoStandard standard,
              const Options& options);

private:
    retro_system_av_info av_info_;
    Picture framed_;
};

}  // namespace scarab::libretro

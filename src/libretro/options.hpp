// The core options. Their keys and values are stored in users' files.
#pragma once

#include "libretro/host.hpp"
#include "player/play_options.hpp"

namespace scarab::libretro {

enum class Shape : u8 { Television, FourByThree, SquarePixels };

struct Options {
    PlayOptions play;
    Shape shape = Shape::Television;
    bool border = false;
    bool opposites_cancel = false;
};

// In the newest form that the front end knows.
void declare_options(const Host& host);
// A value that is missing or unknown counts as the default.
[[nodiscard]] Options read_options(const Host& host);

}  // namespace scarab::libretro

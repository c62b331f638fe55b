#include "ui/game.hpp"

#include <fmt/core.h>

namespace scarab::ui {

namespace fs = std::filesystem;

Result<Game> Game::open(const std::optional<fs::path>& rom, PlayOptions options,
                        const Folders& folders) {
    Game game;
    game.name_ = rom ? rom->stem().string() : "scarab-sample";
    options.battery_folder = folders.data / "saves";
    auto player = rom ? Player::open(*rom, options) : Player::open_sample(options);
    if (!player) {
        return player.error();
    }
    if (rom) {
        std::error_code ignored;
        game.rom_ = fs::absolute(*rom, ignored).lexically_normal();
    }
    game.options_ = std::move(options);
    game.player_ = std::move(*player);
    return game;
}

const Frame& Game::next_frame(Pads pads) {
    const Frame& frame = player_->next_frame(pads);
    picture_ = &frame.picture;
    return frame;
}

Result<fs::path> Game::save_screenshot(const Folders& folders) const {
    if (picture_ == nullptr) {
        return Error{"The game has not drawn a picture yet"};
    }
    const fs::path folder = folders.data / "screenshots";
    std::error_code reported_by_the_write;
    fs::create_directories(folder, reported_by_the_write);
    fs::path file;
    for (int count = 1; file.empty() || fs::exists(file, reported_by_the_write); ++count) {
        file = folder / fmt::format("{}-{:03}.png", name_, count);
    }
    if (const auto written = write_png(file, *picture_); !written) {
        return written.error();
    }
    return file;
}

double aspect_ratio(const Picture& picture, VideoStandard standard) {
    // A line is 2560 ticks wide with 32 cells or 40. A television's pixels would be square at these
    // dot clocks, which are half the usual 12.27 and 14.75 MHz since there are half the lines.
    const double square_pixel_clock = standard == VideoStandard::Ntsc ? 135e6 / 22 : 7.375e6;
    const double width =
        2560 * square_pixel_clock / static_cast<double>(ticks_per_second(standard));
    const int lines = picture.height > 240 ? picture.height / 2 : picture.height;
    return width / lines;
}

}  // namespace scarab::ui

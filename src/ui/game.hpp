// The game in the window: a player, where it came from, and its latest picture.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/folders.hpp"
#include "player/player.hpp"

namespace scarab::ui {

class Game {
public:
    // No ROM means the sample. Unless the options name a battery file, it is in `folders.data`.
    static Result<Game> open(const std::optional<std::filesystem::path>& rom, PlayOptions options,
                             const Folders& folders);

    const Frame& next_frame(Pads pads);
    // Returns the name it chose.
    [[nodiscard]] Result<std::filesystem::path> save_screenshot(const Folders& folders) const;

    [[nodiscard]] Player& player() { return *player_; }
    [[nodiscard]] const Player& player() const { return *player_; }
    [[nodiscard]] const std::optional<std::filesystem::path>& rom() const { return rom_; }
    [[nodiscard]] const PlayOptions& options() const { return options_; }
    // Null before the first frame.
    [[nodiscard]] const Picture* picture() const { return picture_; }

private:
    Game() = default;

    std::optional<std::filesystem::path> rom_;
    std::string name_;  // of its screenshots
    PlayOptions options_;
    std::unique_ptr<Player> player_;
    const Picture* picture_ = nullptr;
};

// Width over height of the picture on a television.
[[nodiscard]] double aspect_ratio(const Picture& picture, VideoStandard standard);

}  // namespace scarab::ui

// What the window holds and what each action does to it. It draws nothing and opens no device.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "base/folders.hpp"
#include "ui/actions.hpp"
#include "ui/game.hpp"
#include "ui/notices.hpp"
#include "ui/settings.hpp"
#include "ui/window.hpp"

namespace scarab::ui {

enum class Dialog : u8 { None, FileBrowser, Keys };

class Frontend {
public:
    static Result<Frontend> start(const Launch& launch, const Folders& folders);

    void perform(Action action);
    [[nodiscard]] bool can(Action action) const;
    // Whether its menu item has a tick.
    [[nodiscard]] bool is_on(Action action) const;

    // No ROM means the sample. A failure becomes a notice and leaves the running game alone.
    void open(const std::optional<std::filesystem::path>& rom);
    // Writes the battery save and the settings where they have changed.
    void store();
    [[nodiscard]] Result<> finish();

    // True once after each `Action::AdvanceFrame`.
    [[nodiscard]] bool take_frame_advance() { return std::exchange(frame_advance_, false); }
    [[nodiscard]] bool wants_to_quit() const { return quit_; }
    // Rises whenever a console is switched on.
    [[nodiscard]] int power_ons() const { return power_ons_; }
    [[nodiscard]] float sound_gain() const;

    Folders folders;
    Settings settings;
    Notices notices;
    std::optional<Game> game;
    Dialog dialog = Dialog::None;
    bool paused = false;
    bool fast_forward = false;

private:
    Frontend() = default;

    void adopt(Game opened);
    bool replace_game(const std::optional<std::filesystem::path>& rom, const PlayOptions& options);
    [[nodiscard]] bool may_drop_game();
    void power_cycle(std::optional<Region> region, std::optional<PadKind> pad);
    void take_screenshot();
    void change_volume(int change);
    void set_interface_size(int percent);
    void store_settings();

    PlayOptions options_;                      // the choices that last from game to game
    std::optional<Settings> stored_settings_;  // empty when the file must be left alone
    bool battery_failing_ = false;
    bool warned_of_loss_ = false;
    bool frame_advance_ = false;
    bool quit_ = false;
    int power_ons_ = 0;
};

// Such as "Europe 50 Hz · 6 buttons".
[[nodiscard]] std::string describe_console(const Player& player);

}  // namespace scarab::ui

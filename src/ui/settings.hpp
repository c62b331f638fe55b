// What the window remembers from one run to the next.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/result.hpp"
#include "player/play_options.hpp"
#include "ui/input/bindings.hpp"
#include "ui/picture_look.hpp"
#include "ui/workspace/layout.hpp"

namespace scarab::ui {

struct Settings {
    static constexpr int smallest_interface = 75;
    static constexpr int largest_interface = 200;
    static constexpr std::size_t most_recent_roms = 10;

    int volume = 80;  // percent
    bool muted = false;
    int interface_size = 100;  // percent of what suits the display
    int window_width = 0;      // 0: whatever suits the display
    int window_height = 0;
    bool full_screen = false;
    bool keyboard_is_player_2 = false;
    std::filesystem::path last_folder;
    std::vector<std::filesystem::path> recent_roms;  // newest first
    int debugger_width = 0;                          // of the window while the debugger is open
    int debugger_height = 0;
    std::map<std::string, Layout> workspaces{};  // by name, those that the user has changed
    int run_ahead = 0;                           // frames
    int rewind_megabytes = 256;
    Bindings bindings{};
    PictureOptions picture{};
    LowPass low_pass = LowPass::Model1;
    bool tmss = false;
    std::map<std::string, GameChoices> games{};  // by the ROM's path

    void remember_rom(const std::filesystem::path& rom);

    bool operator==(const Settings&) const = default;
};

// A missing file gives the defaults. A file that cannot be understood is renamed, and the error
// says to what.
Result<Settings> load_settings(const std::filesystem::path& file);
// Writes what has changed since `before`, and keeps what another Scarab has made of the rest. Gives
// a warning if it has had to set the file aside.
Result<std::optional<std::string>> save_settings(const std::filesystem::path& file,
                                                 const Settings& settings,
                                                 const Settings& before = {});

}  // namespace scarab::ui

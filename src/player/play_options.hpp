#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/fast_paths.hpp"
#include "cartridge/rom.hpp"
#include "controller/pad_kind.hpp"
#include "formats/cheat.hpp"
#include "formats/console_setup.hpp"
#include "formats/ports.hpp"
#include "machine/sound/channels.hpp"
#include "machine/sound/mixer.hpp"
#include "ym2612/model.hpp"

namespace scarab {

// As the command line and the settings spell them, in the order of `LowPass`.
inline constexpr std::array<std::string_view, 3> low_pass_names{"model1", "model2", "none"};

[[nodiscard]] constexpr std::optional<ym2612::Model> model_named(std::string_view name) {
    for (const auto model : {ym2612::Model::Ym2612, ym2612::Model::Ym3438}) {
        if (name == model_name(model)) {
            return model;
        }
    }
    return std::nullopt;
}

// What is left empty follows the demo, then the table of known games, then the ROM's header. A
// state brings its own console.
struct GameChoices {
    std::optional<Region> region;
    std::optional<PadKind> pad;
    std::optional<Ports> ports;
    std::optional<ym2612::Model> fm;
    std::optional<std::string> board;
    std::optional<std::filesystem::path> lock_on;        // the ROM in the cartridge's own slot
    std::optional<std::filesystem::path> lock_on_patch;  // the ROM that it adds to that one

    bool operator==(const GameChoices&) const = default;
};

[[nodiscard]] inline cartridge::Overrides overrides_of(const GameChoices& choices) {
    return {choices.board.value_or(""), choices.lock_on, choices.lock_on_patch};
}

struct PlayOptions : GameChoices {
    std::optional<bool> tmss;
    std::optional<PowerOn> power_on;
    std::optional<LowPass> low_pass;  // a Model 1's by default
    SoundChannels muted;
    Outputs outputs;
    FastPaths fast_paths;

    std::vector<std::filesystem::path> patches;
    std::vector<Cheat> cheats;  // beside those of a demo or a state
    std::optional<std::filesystem::path> demo;
    std::optional<std::filesystem::path> state;
    bool force = false;  // takes a demo or a state that names another game

    // The battery save is this file, or else one in that folder. With neither it lasts for the run.
    std::optional<std::filesystem::path> battery_file;
    std::optional<std::filesystem::path> battery_folder;
    // Where the same game's last start kept it. If that had to move on to a conflict's file, so
    // does this.
    std::optional<std::filesystem::path> last_battery_file;

    // In bytes. With none, the game cannot go back, be saved or be recorded, and is a little
    // faster.
    std::size_t memory_for_past = 256 << 20;
};

}  // namespace scarab

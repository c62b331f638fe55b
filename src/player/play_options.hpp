#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "controller/pad_kind.hpp"
#include "formats/cheat.hpp"
#include "formats/console_setup.hpp"
#include "ym2612/model.hpp"

namespace scarab {

struct PlayOptions {
    // What is left empty follows the demo, and then the ROM's header. A state brings its own.
    std::optional<Region> region;
    std::optional<PadKind> pad;
    std::optional<ym2612::Model> fm;
    std::optional<PowerOn> power_on;

    std::vector<std::filesystem::path> patches;
    std::vector<Cheat> cheats;  // beside those of a demo or a state
    std::optional<std::filesystem::path> demo;
    std::optional<std::filesystem::path> state;
    bool force = false;  // takes a demo or a state that names another game

    // The battery save is this file, or else one in that folder. With neither it lasts for the run.
    std::optional<std::filesystem::path> battery_file;
    std::optional<std::filesystem::path> battery_folder;

    // In bytes. With none, the game cannot go back, be saved or be recorded, and is a little
    // faster.
    std::size_t memory_for_past = 256 << 20;
};

}  // namespace scarab

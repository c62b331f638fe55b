// A save state: the start of a run, and the way from there to the moment that was saved.
#pragma once

#include <optional>
#include <vector>

#include "formats/console_setup.hpp"
#include "formats/picture.hpp"
#include "player/edit.hpp"

namespace scarab {

struct SavedState {
    RomIdentity rom;
    std::string board;
    MachineState machine;
    std::vector<cartridge::Rom::Patch> rom_edits;  // the user's, without the cheats
    std::vector<Cheat> cheats;

    std::vector<Edit> edits;
    std::optional<Pads> pads;      // if the run had begun
    std::optional<Moment> moment;  // if it was held there
    s64 frame = 0;                 // those played; a long DMA puts the machine's own behind it
    Picture picture;               // the last of them, or empty
};

[[nodiscard]] Bytes state_file(const SavedState& state);
// The same fields without compression, for a host that saves in every frame.
[[nodiscard]] Bytes plain_state_file(const SavedState& state);
// An error gives the cause alone.
Result<std::unique_ptr<SavedState>> parse_state_file(std::span<const u8> file);

}  // namespace scarab

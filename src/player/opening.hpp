// How a timeline begins: from power-on or a state, and perhaps with a demo ahead of it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/demos/demo.hpp"
#include "player/play_options.hpp"
#include "player/saved_state.hpp"
#include "player/timeline.hpp"

namespace scarab {

// How the refusal of another game's demo or state ends.
inline constexpr const char* advice_to_force = "; --force takes it anyway";

// The demo that a timeline began with.
struct Replay {
    std::filesystem::path file;
    s64 end_frame = 0;
    bool must_match = true;  // false once it was edited or its ROM rebuilt
    std::string suspicion;   // what may put it out of step, as the end of a sentence, or empty
};

struct Opening {
    std::shared_ptr<const cartridge::Rom> rom;  // on the board that a demo or a state names
    std::unique_ptr<SavedState> start;
    Script script;
    std::optional<PowerOn> power_on;  // unless it starts from a state
    bool has_own_save_ram = false;    // a demo's or a state's, rather than the battery's
    std::optional<Replay> replay;
    std::vector<std::string> warnings;
};

struct OpeningRequest {
    std::shared_ptr<const cartridge::Rom> rom;
    PlayOptions options;
    const cartridge::SaveRam* battery = nullptr;
    const Bytes* state = nullptr;  // stands for the file that the options name
};

[[nodiscard]] RomIdentity identity_of(const cartridge::Rom& rom);
// By title and serial, which outlast a rebuild.
[[nodiscard]] bool is_same_game(const RomIdentity& one, const RomIdentity& other);
// "the WHAT is for another game: ..."
[[nodiscard]] std::string other_game_text(std::string_view what, const RomIdentity& named,
                                          const RomIdentity& own);

// The console that a game gets without a demo or a state.
[[nodiscard]] ConsoleSetup console_for(const OpeningRequest& request);

// An error names the file.
Result<Opening> prepare_opening(const OpeningRequest& request);

}  // namespace scarab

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

// What a demo or a state says that it was made with.
struct Provenance {
    std::string_view what;  // "demo" or "state"
    RomIdentity rom;
    std::string_view board;  // may be empty
};

// How it suits the ROM at hand.
struct Fit {
    // Another build has the same title and serial.
    enum class Kinship : u8 { Same, Rebuilt, OtherGame };

    Kinship kinship = Kinship::Same;
    std::shared_ptr<const cartridge::Rom> rom;  // on the board to run with
    std::string doubt{};                        // for the user; empty if it fits
};

// `own` is the identity of `rom`. It runs on the board that it was made with, unless the board is
// fixed or the ROM is another, which may have outgrown it.
[[nodiscard]] Fit fit_of(const Provenance& made, std::shared_ptr<const cartridge::Rom> rom,
                         const RomIdentity& own, bool board_is_fixed);

// The console that a game gets without a demo or a state.
[[nodiscard]] ConsoleSetup console_for(const OpeningRequest& request);

// An error names the file.
Result<Opening> prepare_opening(const OpeningRequest& request);

}  // namespace scarab

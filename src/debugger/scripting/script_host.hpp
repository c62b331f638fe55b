// What runs a session's scripts. The session calls it as the game is played, and never for a replay
// of the past or a look ahead. Faces reach scripts through this, without knowing their language.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/buttons.hpp"
#include "base/result.hpp"
#include "debugger/scripting/hook.hpp"

namespace scarab::debugger {

namespace commands {
class Arguments;
struct Command;
struct Report;
}  // namespace commands

// Buttons that are forced down and up for one frame. The others stay the player's.
struct PadOverride {
    Pads pressed;
    Pads released;

    [[nodiscard]] Pads applied_to(Pads pads) const {
        for (std::size_t player = 0; player < most_pads; ++player) {
            pads[player].mask = (pads[player].mask | pressed[player].mask) & ~released[player].mask;
        }
        return pads;
    }
    bool operator==(const PadOverride&) const = default;
};

enum class Steering : u8 { Start, StopOrJump };

class ScriptHost {
public:
    virtual ~ScriptHost() = default;

    // For faces.

    // Lets scripts work that wait for no frame, such as one that has yet to start. The game may be
    // running afterwards. Call it now and then while the game stands still.
    virtual void tend() = 0;
    // Those that have not ended, or have callbacks left.
    [[nodiscard]] virtual std::vector<std::filesystem::path> running_files() const = 0;
    [[nodiscard]] virtual bool has_failed() const = 0;
    // If a script has asked that Scarab end.
    [[nodiscard]] virtual std::optional<int> exit_status() const = 0;
    virtual void stop_all() = 0;

    // For the console.

    // Their text lasts until a script runs.
    [[nodiscard]] virtual std::vector<commands::Command> added_commands() const = 0;
    virtual Result<commands::Report> run_command(const std::string& name,
                                                 commands::Arguments& arguments) = 0;

    // For the session.

    // The script starts at the next `tend`.
    virtual Result<> load(const std::filesystem::path& file) = 0;
    // While false, the session leaves out the calls for each frame.
    [[nodiscard]] virtual bool is_active() const = 0;
    // Before the game runs on, from wherever it stands.
    virtual void goes_on() = 0;
    virtual PadOverride frame_begins(Pads held) = 0;
    // The machine is inside a run, so the session may only be read, poked and given hooks. True
    // holds the machine there until `advanced`, without stopping the game.
    virtual bool hook_fired(const HookHit& hit) = 0;
    virtual void advanced(bool frame_ended) = 0;
    // Before the game loses its goal, other than by reaching it.
    virtual void steered(Steering steering) = 0;
    virtual void state_saved(const std::string& name) = 0;
    virtual void state_loaded(const std::string& name) = 0;
};

}  // namespace scarab::debugger

// Three VDP registers that do not exist, through which programs have talked to emulators since
// Gens KMod: $1D halts, $1E takes text a letter at a time, and $1F works a timer.
#pragma once

#include <optional>
#include <string>

#include "base/clock.hpp"
#include "debugger/log.hpp"
#include "machine/observer.hpp"

namespace scarab {
struct MachineState;
}

namespace scarab::debugger {

class KDebug {
public:
    // Takes any write to a VDP register. True if the program asks to be halted.
    bool take(const Event& write, const MachineState& state, Log& log);

private:
    std::string text_;
    std::optional<Ticks> timer_start_;
};

}  // namespace scarab::debugger

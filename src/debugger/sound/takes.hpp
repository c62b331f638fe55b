// The past as the sound chips had it. Chips of one's own can play it again in any way.
#pragma once

#include <functional>
#include <vector>

#include "debugger/sound/chip_write.hpp"
#include "machine/sound/sound.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::sound {

// A frame, or the part of one at either end of a replay.
struct Take {
    s64 frame = 0;
    Ticks start = 0;
    Ticks end = 0;
    SoundState before;
    std::vector<ChipWrite> writes;  // by time
};

// Each of these frames that has ended, in order, for as long as `hear` gives true.
void replay_takes(Past& past, s64 first, s64 last, const std::function<bool(const Take&)>& hear);
// About that many frames, and the one under way, as one.
[[nodiscard]] Take latest_take(Past& past, s64 frames);

// The address and then the data, at once.
void write_to(ym2612::Chip& chip, const ChipWrite& write);
void write_to(Sound& chips, const ChipWrite& write);

}  // namespace scarab::debugger::sound

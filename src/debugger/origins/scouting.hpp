// Finds the runs that are worth recording, with replays that watch one holder alone.
#pragma once

#include "debugger/origins/snapshot.hpp"

namespace scarab::debugger {

class Past;

struct Lead {
    std::optional<s64> run;    // the latest that may have the write
    bool passed_over = false;  // so may later ones; see `Write::may_be_superseded`
};

struct Scouting {
    Holder holder;  // without mirrors
    bool only_changes = false;
    s64 last_run = 0;

    bool operator==(const Scouting&) const = default;
};

[[nodiscard]] Lead scout_memory(Past& past, const Scouting& order);
// `value` is what it holds after the last run.
[[nodiscard]] Lead scout_register(Past& past, const Scouting& order, u32 value, WriteSieve& sieve);
// The latest in which a DMA began.
[[nodiscard]] std::optional<s64> scout_dma(Past& past, s64 last_run);

}  // namespace scarab::debugger

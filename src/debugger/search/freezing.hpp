// A variable is frozen by cheats, which write it at the start of each frame.
#pragma once

#include "debugger/session.hpp"

namespace scarab::debugger::search {

// Action Replay codes that hold 1, 2 or 4 bytes of work RAM at a value.
Result<std::vector<Cheat>> codes_holding(Location where, unsigned size, s64 value);

[[nodiscard]] bool writes_to(const Cheat& cheat, Location where, unsigned size);
[[nodiscard]] bool is_frozen(const Session& session, Location where, unsigned size);

// They take the place of other cheats on those bytes. Gives the codes.
Result<std::vector<Cheat>> freeze(Session& session, Location where, unsigned size, s64 value);
// Gives the codes that it removed.
std::vector<Cheat> unfreeze(Session& session, Location where, unsigned size);

}  // namespace scarab::debugger::search

// Bus cycles that never end.
#pragma once

#include "debugger/autopsy/inquest.hpp"

namespace scarab {
struct LockUp;
}

namespace scarab::debugger {

// `site` is the instruction that froze. The kind is `LockUp`, unless the Z80 had crashed.
[[nodiscard]] Failure explain_lock_up(Inquest& inquest, const Site& site, const LockUp& lock_up);

}  // namespace scarab::debugger

#pragma once

#include <vector>

#include "debugger/expressions/c_frame.hpp"

namespace scarab::debugger {

class Session;

// That entry of the 68000's backtrace and its nearest callers. None if there is no such entry, or
// no C.
[[nodiscard]] std::vector<CFrame> c_frames(const Session& session, std::size_t first);

}  // namespace scarab::debugger

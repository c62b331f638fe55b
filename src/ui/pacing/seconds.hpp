#pragma once

#include <chrono>

namespace scarab::ui {

// A time on the host's steady clock, or a duration.
using Seconds = double;

[[nodiscard]] inline Seconds seconds_now() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<Seconds>{now.time_since_epoch()}.count();
}

}  // namespace scarab::ui

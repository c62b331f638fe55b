#include "cli/interruption.hpp"

#include "base/platform/signals.hpp"

namespace scarab::cli {

Interruption::Interruption() {
    platform::hold_stop_signals();
}

Interruption::~Interruption() {
    platform::release_stop_signals();
}

bool Interruption::requested() {
    return platform::has_stop_signal();
}

bool Interruption::take_break() {
    return platform::take_ctrl_c();
}

}  // namespace scarab::cli

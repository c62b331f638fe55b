// Ctrl+C, and the other signals that ask a program to end.
#pragma once

namespace scarab::platform {

// While they are held, one that comes is only noted. One that the parent chose to ignore, as nohup
// does, stays ignored.
void hold_stop_signals();
// One that was noted now takes its usual course.
void release_stop_signals();

[[nodiscard]] bool has_stop_signal();
// Forgets a Ctrl+C, and tells whether there was one. Other signals stay.
bool take_ctrl_c();

}  // namespace scarab::platform

// What made a pixel, as findings with links to the viewers.
#pragma once

#include <functional>

#include "debugger/session.hpp"
#include "ui/workspace/findings.hpp"

namespace scarab::ui {

// Starts the session's job, which calls `take` at its end unless it is cancelled.
void start_pixel_inquiry(debugger::Session& session, int x, int y,
                         std::function<void(Findings)> take);

}  // namespace scarab::ui

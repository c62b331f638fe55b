// The bars above and below the debugger's panes.
#pragma once

#include <optional>

#include "ui/frontend.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

// Gives what was clicked.
[[nodiscard]] std::optional<Action> draw_toolbar(const Frontend& frontend, const Box& bar);
void draw_status_line(const debugger::Session& session, const Box& bar);

}  // namespace scarab::ui

// The ways from a place in memory to the tools for digging.
#pragma once

#include "ui/panels/panel.hpp"

namespace scarab::ui {

// "Find pointers here", "View as tiles", "Unpack here" and, for a range, "Save as assembly…".
void digging_menu_items(PanelContext& context, Location start, u32 length);
// "Show in memory" and "Show as code".
void showing_menu_items(PanelContext& context, Location where);

// Asks where to save what `make` gives, once the code/data log has seen all the play. `ending`
// follows the ROM's name in the usual path.
void ask_to_save_from_log(Frontend& frontend, const char* title, std::string subject,
                          const std::string& ending,
                          std::function<Result<Bytes>(debugger::Session&)> make);

}  // namespace scarab::ui

// GDB and editors, where there is no window to serve them.
#pragma once

#include <memory>
#include <optional>

#include "debugger/guest.hpp"
#include "debugger/session.hpp"

namespace scarab::cli {

// What `--gdb` names.
struct GdbRequest {
    std::optional<u16> port;  // none for the standard streams
};

// Null without a request. It tells the user where it listens.
Result<std::unique_ptr<debugger::Guest>> open_gdb(const std::optional<GdbRequest>& request);

// Lets scripts work. False once the guest, if there is one, has left, a script has ended Scarab or
// the user has interrupted it.
[[nodiscard]] bool tend_and_go_on(debugger::Session& session, const debugger::Guest* guest);
// Serves the guest, and then advances the game or waits for the guest. Gives a frame that ended.
const Frame* host_turn(debugger::Session& session, debugger::Guest& guest);

// Takes turns for as long as the game is to go on.
void host(debugger::Session& session, debugger::Guest& guest);

}  // namespace scarab::cli

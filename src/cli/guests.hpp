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

// Serves the guest, and then advances the game or waits for the guest. Gives a frame that ended.
const Frame* host_turn(debugger::Session& session, debugger::Guest& guest);

// Until the guest leaves, a script ends Scarab or the user interrupts it.
void host(debugger::Session& session, debugger::Guest& guest);

}  // namespace scarab::cli

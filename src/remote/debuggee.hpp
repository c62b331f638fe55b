// What an outside debugger keeps for as long as one session lasts.
#pragma once

#include "debugger/autopsy/death_stop.hpp"
#include "debugger/commands/console.hpp"
#include "remote/own_breakpoints.hpp"

namespace scarab::remote {

struct Debuggee {
    explicit Debuggee(debugger::Session& debugged) : session{debugged} {}

    // What has been logged since the last call.
    [[nodiscard]] std::vector<debugger::LogEntry> take_news() {
        return session.log().entries_after(last_logged);
    }

    debugger::Session& session;
    debugger::Console console{session};
    OwnBreakpoints breakpoints{session};
    debugger::DeathStop death_stop;
    u64 last_logged = 0;
};

}  // namespace scarab::remote

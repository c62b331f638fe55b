// Lua scripts for a session.
#pragma once

#include <chrono>
#include <functional>

#include "debugger/session.hpp"

namespace scarab::script {

struct Options {
    bool unsafe = false;  // the shell, native modules and every file
    // Of processor time, that a script may use in one frame. Zero is no limit.
    std::chrono::duration<double> timeout{5};
    std::size_t memory_limit = 256 << 20;   // of each script, in bytes
    std::filesystem::path states_folder{};  // where the games' numbered states are
    // A failed script stops a game that would else run for ever.
    bool failure_stops_game = false;
    // Is given each printed line and its frame, as the log is.
    std::function<void(const std::string&, s64)> print{};
    // The same for the cause of each failure.
    std::function<void(const std::string&, s64)> tell_of_failure{};
    // Whether the user wants a script to end that has been at work for a while.
    std::function<bool()> is_interrupted{};
};

// What the host adds to the console.
extern const debugger::commands::Command lua_command;

[[nodiscard]] std::unique_ptr<debugger::ScriptHost> make_lua_host(debugger::Session& session,
                                                                  Options options);

}  // namespace scarab::script

// `--lua` and its kin, as what a session needs to run scripts.
#pragma once

#include "debugger/session.hpp"

namespace scarab::cli {

enum class ExitStatus : int;

struct LuaRequest {
    std::vector<std::filesystem::path> files;
    bool unsafe = false;
    double timeout = 5;               // in seconds; 0 for none
    bool failure_stops_game = false;  // if that would else run for ever
};

// Is given lines from scripts, each with its frame. The session's log has them too.
using LineSink = std::function<void(const std::string&, s64)>;

// To standard output.
void print_line(const std::string& line, s64 frame);

// To standard error, as the program's own errors go.
void print_failure(const std::string& cause, s64 frame);

struct ScriptSinks {
    LineSink printed{};
    LineSink failures{};
};

// Fails if it names a script and this build has no Lua.
Result<debugger::ScriptSetup> script_setup(const LuaRequest& request,
                                           const ScriptSinks& sinks = {});

// Stops the scripts. Gives what one has asked for, `Failed` if one has failed, or else `Done`.
ExitStatus finish_scripts(debugger::Session& session);

}  // namespace scarab::cli

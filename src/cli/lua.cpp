#include "cli/lua.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/folders.hpp"
#include "cli/arguments.hpp"
#include "cli/interruption.hpp"

#ifdef SCARAB_HAS_LUA
#include "script/lua.hpp"
#endif

namespace scarab::cli {

void print_line(const std::string& line, s64 /*frame*/) {
    std::puts(line.c_str());
    std::fflush(stdout);
}

void print_failure(const std::string& cause, s64 /*frame*/) {
    fmt::print(stderr, "scarab: {}\n", cause);
}

Result<debugger::ScriptSetup> script_setup(const LuaRequest& request,
                                           [[maybe_unused]] const ScriptSinks& sinks) {
#ifdef SCARAB_HAS_LUA
    const script::Options options{.unsafe = request.unsafe,
                                  .timeout = std::chrono::duration<double>{request.timeout},
                                  .states_folder = Folders::from_environment().data / "states",
                                  .failure_stops_game = request.failure_stops_game,
                                  .print = sinks.printed,
                                  .tell_of_failure = sinks.failures,
                                  .is_interrupted = Interruption::requested};
    return debugger::ScriptSetup{
        [options](debugger::Session& session) { return script::make_lua_host(session, options); },
        request.files};
#else
    if (!request.files.empty()) {
        return file_error(request.files.front(),
                          "this build runs no scripts: Lua 5.4 was not installed when it was made");
    }
    return debugger::ScriptSetup{};
#endif
}

ExitStatus finish_scripts(debugger::Session& session) {
    debugger::ScriptHost* const scripts = session.scripts();
    if (scripts == nullptr) {
        return ExitStatus::Done;
    }
    scripts->stop_all();
    const int asked = scripts->exit_status().value_or(0);
    return asked == 0 && scripts->has_failed() ? ExitStatus::Failed
                                               : static_cast<ExitStatus>(asked);
}

}  // namespace scarab::cli

#include "cli/debug/debug.hpp"

#include "base/folders.hpp"
#include "base/platform/standard_streams.hpp"
#include "base/text.hpp"
#include "cli/debug/line_editor.hpp"
#include "cli/debug/script.hpp"
#include "cli/debug/terminal.hpp"
#include "cli/game_files.hpp"
#include "cli/interruption.hpp"

namespace scarab::cli {

namespace {

Result<> check_debug_files(const DebugRequest& request) {
    std::vector<FileUse> uses = game_file_uses(request);
    for (const CommandSource& source : request.commands) {
        if (source.is_file) {
            uses.push_back({"--script", source.text});
        }
    }
    return check_files_differ(uses);
}

Result<> run_script(Terminal& terminal, std::span<const ScriptLine> script) {
    for (const ScriptLine& line : script) {
        const debugger::Reply reply = terminal.execute(line.command);
        if (reply.failed) {
            return Error{line.origin + ": " + reply.text};
        }
        if (reply.quits || Interruption::requested()) {
            break;
        }
    }
    return {};
}

// A failed command does not end it. Only at a keyboard does an empty line repeat, and Ctrl+C
// between commands merely drop the line.
Result<> converse(Terminal& terminal, LineSource& input, bool at_keyboard) {
    std::string repetition;
    bool any_failed = false;
    while (!Interruption::requested()) {
        const auto typed = input.read_line();
        if (!typed) {
            if (at_keyboard && Interruption::take_break()) {
                continue;
            }
            break;
        }
        const std::string line = trimmed(*typed).empty() && at_keyboard ? repetition : *typed;
        if (!holds_command(line)) {
            continue;
        }
        const debugger::Reply reply = terminal.converse(line);
        if (reply.quits) {
            break;
        }
        if (at_keyboard) {
            terminal.store();
        }
        any_failed = any_failed || reply.failed;
        repetition = terminal.console().repetition_of(line);
        Interruption::take_break();
    }
    return any_failed && !at_keyboard ? Result<>{Error{"a command failed"}} : Result<>{};
}

Result<> read_commands(Terminal& terminal, const Folders& folders) {
    if (!platform::is_terminal(stdin)) {
        PlainInput input{"", [&] { terminal.store(); }};
        return converse(terminal, input, false);
    }
    terminal.greet();
    const auto input = open_line_editor("(scarab) ", folders.data / "history", terminal.console());
    return converse(terminal, *input, true);
}

}  // namespace

Result<ExitStatus> debug(const DebugRequest& request, debugger::Guest* editor) {
    if (auto checked = check_debug_files(request); !checked) {
        return checked.error();
    }
    const Folders folders = Folders::from_environment();
    debugger::SessionOptions options;
    options.rom = request.rom;
    options.play = request.options;
    options.play.outputs.sound = false;
    options.symbol_files = request.symbol_files;
    options.projects_folder = folders.data / "projects";
    options.scripted = !request.commands.empty() || request.gdb || editor != nullptr;
    options.record = request.record;
    const auto script = load_script(request.commands);
    if (!script) {
        return script.error();
    }
    const auto scripts = script_setup(request.lua);
    if (!scripts) {
        return scripts.error();
    }
    options.scripts = *scripts;
    const auto session = debugger::Session::open(options);
    if (!session) {
        return session.error();
    }
    const auto gdb = open_gdb(request.gdb);
    if (!gdb) {
        return gdb.error();
    }
    debugger::Guest* const guest = editor != nullptr ? editor : gdb->get();

    const Interruption interruption;
    Terminal terminal{**session, request.json};
    const Result<> done = !terminal.start_scripts() ? Result<>{}
                          : options.scripted        ? run_script(terminal, *script)
                                                    : read_commands(terminal, folders);
    if (guest != nullptr && done) {
        host(**session, *guest);
        (*session)->log().clear();  // the guest has shown it
    }
    const ExitStatus of_scripts = finish_scripts(**session);
    const Result<> closed = terminal.close();
    if (!done && !closed) {
        return Error{done.error().message + "; " + closed.error().message};
    }
    if (!done || !closed) {
        return (done ? closed : done).error();
    }
    // Who was at the keyboard has seen a script fail, and may have mended it.
    const bool was_watched = !options.scripted && platform::is_terminal(stdin);
    if (of_scripts != ExitStatus::Done && (!was_watched || terminal.script_ended_it())) {
        return of_scripts;
    }
    return options.scripted && (*session)->player().is_out_of_step() ? ExitStatus::OutOfStep
                                                                     : ExitStatus::Done;
}

}  // namespace scarab::cli

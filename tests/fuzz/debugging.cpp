// What the debugger reads: symbols, expressions, projects and commands.
#include <fmt/core.h>

#include "debugger/expressions/expression.hpp"
#include "debugger/project_json.hpp"
#include "formats/symbols/symbol_file.hpp"
#include "fuzz/reader.hpp"

namespace scarab::robustness {

namespace {

bool read_and_use_symbols(Workshop& workshop, Input input,
                          std::initializer_list<const char*> commands) {
    const auto symbols = parse_symbols(input);
    if (!is_taken(symbols)) {
        return false;
    }
    for (const Symbol& symbol : symbols->symbols) {
        promise_plain(symbol.name);
    }
    for (const LineRecord& line : symbols->lines) {
        promise(line.source < symbols->sources.size(), "a line has no source file");
    }
    if (!is_one_in(16, input)) {
        return true;
    }
    debugger::Session& game = workshop.stopped_game();
    const std::filesystem::path file = workshop.file_of(input);
    if (is_taken(game.load_symbols({file}))) {
        for (const char* command : commands) {
            obey(game, command);
        }
        promise(is_taken(game.unload_symbols(file)), "symbols stay loaded");
    }
    return true;
}

}  // namespace

bool read_symbols(Workshop& workshop, Input input) {
    return read_and_use_symbols(workshop, input, {"disassemble $200 4", "list $200"});
}

bool read_elf(Workshop& workshop, Input input) {
    return read_and_use_symbols(workshop, input,
                                {"backtrace", "list", "locals", "locals 1", "globals",
                                 "print *enemy->next", "print player.name[1]"});
}

bool read_expressions(Workshop& workshop, Input input) {
    const debugger::Session& game = workshop.stopped_game();
    const std::string_view text = text_of(input);
    bool is_any = false;
    for (const Processor cpu : all_processors) {
        const debugger::ParseContext context{game.inspector(), cpu, {}, cpu == Processor::M68k};
        if (const auto parsed = debugger::Expression::parse(text, context); is_taken(parsed)) {
            is_taken(parsed->evaluate(context.inspector));
            is_any = true;
        }
        if (const auto message = debugger::Message::parse(text, context); is_taken(message)) {
            static_cast<void>(message->fill(context.inspector, {}));
        }
        is_any |= is_taken(debugger::parse_address(text, context));
        is_any |= is_taken(debugger::parse_target(text, context));
    }
    return !obey(workshop.stopped_game(), fmt::format("print {}", text)).failed || is_any;
}

bool read_projects(Workshop& workshop, Input input) {
    const auto stored = debugger::project_from_json(text_of(input));
    if (!is_taken(stored)) {
        return false;
    }
    const auto again = debugger::project_from_json(debugger::project_to_json(*stored));
    promise(again && again->project == stored->project, "a project does not read back",
            again ? text_of(input) : again.error().message);

    debugger::Session& game = workshop.stopped_game();
    std::vector<int> added;
    for (const debugger::BreakpointSpec& spec : stored->project.breakpoints) {
        if (const auto id = game.add_breakpoint(spec); is_taken(id)) {
            added.push_back(*id);
        }
    }
    promise(is_taken(game.set_watches(stored->project.watches)), "watches are refused");
    obey(game, "breakpoints");
    obey(game, "display");
    promise(is_taken(game.set_watches({})), "watches stay");
    for (const int id : added) {
        promise(is_taken(game.remove_breakpoint(id)), "a breakpoint stays");
    }
    return true;
}

// A command on each line.
bool read_commands(Workshop& workshop, Input input) {
    if (may_leave_folder(text_of(input))) {
        return false;
    }
    const auto game = workshop.fresh_game();
    bool is_any = false;
    for (LineReader lines{text_of(input)}; const auto line = lines.next();) {
        for (const std::string& word : debugger::Console{*game}.complete(*line)) {
            promise_plain(word);
        }
        is_any |= !obey(*game, *line, 2).failed;
    }
    return is_any;
}

}  // namespace scarab::robustness

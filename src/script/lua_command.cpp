// The console's `lua`, and the commands that scripts add.
#include <fmt/core.h>

#include "base/text.hpp"
#include "debugger/commands/stop_report.hpp"
#include "debugger/scripting/drawing.hpp"
#include "script/host.hpp"
#include "script/values.hpp"

namespace scarab::script {

using debugger::commands::Arguments;
using debugger::commands::Command;
using debugger::commands::Json;
using debugger::commands::Report;

const Command lua_command{
    .name = "lua",
    .usage = "CODE|load|stop|list [FILE]",
    .summary = "Run Lua code, or load, stop or list scripts",
    .details =
        "CODE is an expression or statements, and its globals last. A stopped game runs for as\n"
        "long as the code waits for frames. \"lua load FILE\" starts a script, or starts it "
        "again.\n"
        "\"lua stop\" without a FILE stops all.",
    .run = nullptr};

namespace {

Result<Report> report_of(const Outcome& outcome) {
    if (outcome.failure) {
        return Error{*outcome.failure};
    }
    return Report{outcome.text,
                  {{"value", Json::from_text(outcome.value_json)}, {"text", outcome.text}}};
}

Result<Report> stop_report_after(const std::string& text, const debugger::Session& session) {
    Report report = debugger::commands::stop_report(session);
    report.text = text + report.text;
    return report;
}

bool is_named(const Script& script, const std::filesystem::path& name) {
    return script.is_console()
               ? name == "console"
               : script.whole_path() == absolute_path(name) || script.file().filename() == name;
}

}  // namespace

std::vector<Command> Host::added_commands() const {
    std::vector<Command> commands{lua_command};
    for (const auto& script : scripts_) {
        for (const auto& [id, callback] : script->callbacks()) {
            if (callback.occasion == Occasion::Command) {
                commands.push_back({.name = callback.name,
                                    .usage = callback.usage,
                                    .summary = callback.summary,
                                    .run = nullptr});
            }
        }
    }
    return commands;
}

Result<Report> Host::run_command(const std::string& name, Arguments& arguments) {
    renew();
    steerings_in_frame_ = 0;
    if (name == lua_command.name) {
        // In "lua stop = 3", it is a variable.
        Arguments ahead = arguments;
        const std::string keyword = ahead.next_word();
        const bool is_code = ahead.take_keyword(keyword) && !ahead.empty() &&
                             std::string_view{"=("}.find(ahead.next_word()[0]) != std::string::npos;
        if (arguments.empty() || (keyword == "list" && ahead.empty())) {
            return list_scripts();
        }
        if (!is_code && (keyword == "load" || keyword == "stop")) {
            return keyword == "load" ? load_script(ahead) : stop_scripts(ahead);
        }
        return run_chunk(arguments.rest("CODE"));
    }
    const auto outcome = std::make_shared<Outcome>();
    for (const auto& script : scripts_) {
        for (const auto& [id, callback] : script->callbacks()) {
            if (callback.occasion == Occasion::Command && callback.name == name) {
                push_value(script->add_call(id, outcome),
                           arguments.empty() ? "" : arguments.rest(""));
            }
        }
    }
    return run_for_console(outcome);
}

Result<Report> Host::list_scripts() const {
    Report report;
    Json::List list;
    for (const auto& script : scripts_) {
        if (script->is_alive()) {
            report.text += fmt::format("{}  {}\n", script->name(), script->state_text());
            list.emplace_back(
                Json::Members{{"name", script->name()}, {"state", script->state_text()}});
        }
    }
    report.text = list.empty() ? "No script is running." : report.text;
    report.json = {{"scripts", list}};
    return report;
}

Result<Report> Host::load_script(Arguments& arguments) {
    const std::filesystem::path file = arguments.file(debugger::FileAccess::Read);
    const Result<> read = arguments.finish();
    if (const Result<> loaded = read ? load(file) : read; !loaded) {
        return loaded.error();
    }
    is_in_script_ = true;
    for (const auto& script : scripts_) {
        if (script != scripts_.back() && script->whole_path() == absolute_path(file)) {
            script->stop();
        }
    }
    // An error before it first waits is the command's.
    const auto outcome = std::make_shared<Outcome>();
    scripts_.back()->report_start_to(outcome);
    const bool was_running = session.running();
    give_turn();
    outcome->is_awaited = false;
    if (outcome->failure) {
        return Error{*outcome->failure};
    }
    if (!was_running && session.running()) {
        return Report{.then = Report::Then::Run, .answer = [this, outcome] {
                          return stop_report_after(outcome->text, session);
                      }};
    }
    const bool is_running = std::ranges::count(running_files(), file) > 0;
    return Report{outcome->text + (is_running ? "Started " : "Ran ") + file.string() + '.',
                  {{"file", file.string()}, {"running", is_running}, {"text", outcome->text}}};
}

Result<Report> Host::stop_scripts(Arguments& arguments) {
    const auto name = arguments.empty() ? std::nullopt
                                        : std::optional{arguments.file(debugger::FileAccess::Read)};
    if (const Result<> read = arguments.finish(); !read) {
        return read.error();
    }
    Report report;
    Json::List stopped;
    is_in_script_ = true;
    for (const auto& script : scripts_) {
        if (script->is_alive() && (!name || is_named(*script, *name))) {
            script->stop();
            for (const bool of_text : {false, true}) {
                session.drawing().erase(script->drawing_group(of_text));
            }
            report.text += fmt::format("Stopped {}.\n", script->name());
            stopped.emplace_back(script->name());
        }
    }
    give_turn();
    if (stopped.empty() && name) {
        return file_error(*name, "no such script is running");
    }
    report.text = stopped.empty() ? "No script is running." : report.text;
    report.json = {{"stopped", stopped}};
    return report;
}

Result<Report> Host::run_chunk(const std::string& code) {
    if (std::ranges::none_of(scripts_, &Script::is_console)) {
        scripts_.push_back(std::make_unique<Script>(*this, "", ++last_number_));
    }
    Script& console = **std::ranges::find_if(scripts_, &Script::is_console);
    auto outcome = std::make_shared<Outcome>();
    if (!console.add_chunk("return " + code, outcome)) {
        if (const Result<> compiled = console.add_chunk(code, outcome); !compiled) {
            return compiled.error();
        }
    }
    return run_for_console(outcome);
}

Result<Report> Host::run_for_console(const std::shared_ptr<Outcome>& outcome) {
    if (!session.running()) {
        driver_ = outcome;
        helm_.leave_with(debugger::Goal{});
    }
    give_turn();
    if (outcome->has_ended) {
        return report_of(*outcome);
    }
    const auto leave_running = [outcome] {
        outcome->is_awaited = false;
        return outcome->text + "The code waits for the game; \"lua stop\" ends it.\n";
    };
    if (driver_ != outcome) {
        return Report{leave_running(), {{"running", true}, {"text", outcome->text}}};
    }
    return Report{.then = Report::Then::Run, .answer = [this, outcome, leave_running] {
                      return outcome->has_ended ? report_of(*outcome)
                                                : stop_report_after(leave_running(), session);
                  }};
}

}  // namespace scarab::script

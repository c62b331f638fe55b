#include <fmt/core.h>

#include "debugger/commands/command.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

Json::Members command_json(const Command& command) {
    return {{"name", command.name},
            {"alias", null_if_empty(command.alias)},
            {"usage", command.synopsis()},
            {"summary", command.summary}};
}

Report overview(const CommandTable& table) {
    Report report;
    Json::List list;
    for (const Family& family : table.families()) {
        report.text += fmt::format("{}\n", family.title);
        for (const Command& command : family.commands) {
            report.text +=
                fmt::format("  {:<19} {:<5} {}\n", command.name, command.alias, command.summary);
            list.emplace_back(command_json(command));
        }
    }
    report.text +=
        "\"help COMMAND\" gives its arguments. An empty line repeats a step or a listing.";
    report.json = {{"commands", list}};
    return report;
}

std::string events_text() {
    Rows rows;
    for (const Catchable& event : catchable_events()) {
        rows.push_back({fmt::format("{} {}", event.name, event.argument), std::string{event.help}});
    }
    return in_columns(rows, "  ");
}

Report help_on(const Command& command) {
    const std::string details = details_of(command);
    Report report{
        fmt::format("{}\n{}.{}\n{}", command.synopsis(), command.summary,
                    command.alias.empty() ? "" : fmt::format(" Short form: {}.", command.alias),
                    details),
        command_json(command)};
    report.json.emplace_back("details", null_if_empty(details));
    return report;
}

Result<Report> show_help(Session& session, Arguments& arguments) {
    const CommandTable table{session};
    if (arguments.empty()) {
        return overview(table);
    }
    const auto command = table.find(arguments.word("COMMAND"));
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return command ? Result<Report>{help_on(*command)} : command.error();
}

Result<Report> quit_console(Session& /*session*/, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return Report{.then = Report::Then::Quit};
}

constexpr std::array console_commands{
    Command{.name = "help",
            .alias = "h",
            .usage = "[COMMAND]",
            .summary = "List the commands, or explain one",
            .run = show_help},
    Command{.name = "quit",
            .alias = "q",
            .summary = "Leave the terminal debugger",
            .run = quit_console,
            .terminal_only = true},
};

}  // namespace

std::string details_of(const Command& command) {
    return std::string{command.details} +
           (command.usage.starts_with("EVENT") ? '\n' + events_text() : "");
}

Family console_family() {
    return {"Console", console_commands};
}

}  // namespace scarab::debugger::commands

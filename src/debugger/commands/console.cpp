#include "debugger/commands/console.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/completion.hpp"
#include "debugger/commands/stop_report.hpp"

namespace scarab::debugger {

namespace commands {

namespace {

std::string printable_lines(std::string_view text) {
    std::string safe;
    LineReader lines{text};
    while (const auto line = lines.next()) {
        safe.append(lines.number() > 1 ? "\n" : "").append(printable(*line));
    }
    return safe;
}

// Adds the entries that follow number `last`, and moves that on.
void add_log(Json::Members& json, const Log& log, u64& last) {
    constexpr std::array sources{"game",    "breakpoint", "notice",
                                 "warning", "script",     "script-error"};
    Json::List entries;
    const u64 first = last + 1;
    for (const LogEntry& entry : log.entries_after(last)) {
        entries.emplace_back(Json::Members{{"kind", sources[static_cast<unsigned>(entry.source)]},
                                           {"frame", entry.frame},
                                           {"text", entry.text}});
    }
    if (!entries.empty()) {
        json.emplace_back("log", entries);
    }
    if (const u64 dropped = last + 1 - first - entries.size(); dropped > 0) {
        json.emplace_back("log_dropped", dropped);
    }
}

}  // namespace

}  // namespace commands

std::optional<Reply> Console::execute(std::string_view line) {
    last_command_ = {};
    auto report = dispatch(trimmed(line));
    if (report && report->then == commands::Report::Then::Run) {
        awaited_ = std::make_shared<const commands::Report>(std::move(*report));
        return std::nullopt;
    }
    return reply_to(std::move(report));
}

Reply Console::stop_reply() {
    const auto awaited = std::exchange(awaited_, nullptr);
    return reply_to(awaited && awaited->answer ? awaited->answer()
                                               : commands::stop_report(session_));
}

std::vector<std::string> Console::complete(std::string_view line) const {
    return commands::completions(session_, line);
}

std::string Console::repetition_of(std::string_view line) const {
    const auto command = commands::CommandTable{session_}.find(take_word(line));
    return command && command->name == last_command_ ? repetition_ : "";
}

Result<commands::Report> Console::dispatch(std::string_view line) {
    if (line.size() > longest_line) {
        return Error{fmt::format("the line is longer than the limit of {} bytes", longest_line)};
    }
    if (line.empty() || line.starts_with('#')) {
        return commands::Report{};
    }
    std::string_view rest = line;
    const auto found =
        commands::CommandTable{session_}.find(take_word(rest), face_ == Face::Script);
    if (!found) {
        return found.error();
    }
    const commands::Command& command = *found;
    if (command.terminal_only && face_ != Face::Terminal) {
        return Error{fmt::format("{} works only in a terminal", command.name)};
    }
    commands::Arguments arguments{session_, command.synopsis(), rest, gate_, face_ == Face::Script};
    if (command.run == nullptr) {
        return face_ == Face::Script
                   ? Error{fmt::format("{} cannot be run from a script", command.name)}
                   : session_.scripts()->run_command(std::string{command.name}, arguments);
    }
    auto report = command.run(session_, arguments);
    if (report && (command.repeats || !report->continuation.empty())) {
        last_command_ = command.name;
        repetition_ = command.repeats ? std::string{line}
                                      : fmt::format("{} {}", command.name, report->continuation);
    }
    return report;
}

Reply Console::reply_to(Result<commands::Report> report) {
    const bool failed = !report;
    if (failed) {
        const std::string cause = printable(report.error().message);
        report = commands::Report{cause, {{"error", cause}}};
    }
    if (face_ != Face::Script) {
        commands::add_log(report->json, session_.log(), last_logged_);
    }
    return {.failed = failed,
            .text = commands::printable_lines(report->text),
            .json = commands::Json(report->json).text(),
            .quits = report->then == commands::Report::Then::Quit};
}

}  // namespace scarab::debugger

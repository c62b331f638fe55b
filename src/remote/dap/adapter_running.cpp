// Running the game, and telling the editor when it has moved, by its wish or in the window.
#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "debugger/commands/autopsy_report.hpp"
#include "debugger/commands/command.hpp"
#include "remote/dap/adapter.hpp"

namespace scarab::remote::dap {

using debugger::Goal;
using debugger::Stop;

namespace {

const char* stop_reason(const Stop& stop) {
    switch (stop.reason) {
        case Stop::Reason::Start: return "goto";
        case Stop::Reason::Pause: return "pause";
        case Stop::Reason::Breakpoint:
        case Stop::Reason::Catch:
        case Stop::Reason::Halt: return "breakpoint";
        case Stop::Reason::Watchpoint: return "data breakpoint";
        case Stop::Reason::Locked: return "exception";
        default: return "step";
    }
}

// The protocol counts columns so.
std::size_t utf16_length(std::string_view text) {
    std::size_t units = 0;
    for (const u8 byte : bytes_of(text)) {
        units += byte >= 0xF0 ? 2 : (byte & 0xC0) == 0x80 ? 0 : 1;
    }
    return units;
}

Result<Json> command_result(const debugger::Reply& reply) {
    return reply.failed ? Result<Json>{Error{reply.text}}
                        : Json{{"result", reply.text}, {"variablesReference", 0}};
}

}  // namespace

Result<Json> Adapter::run(const Json& arguments, Goal goal) {
    const auto cpu = thread_in(arguments);
    if (!cpu) {
        return cpu.error();
    }
    goal.by_source = text_member(arguments, "granularity") != "instruction";
    session().select_cpu(*cpu);
    if (const Result<> started = session().start(goal); !started) {
        return started.error();
    }
    has_begun_ = told_running_ = true;
    return Json{{"allThreadsContinued", true}};
}

// In the debug console, what is no expression may be a command. After ">" it is one for sure.
Result<Json> Adapter::evaluate(const Json& arguments) {
    const auto text = arguments.at("expression").get<std::string>();
    std::string_view line = trimmed(text);
    const bool in_console = member_or<std::string>(arguments, "context", "repl") == "repl";
    if (in_console && line.starts_with('>')) {
        line.remove_prefix(1);
    } else {
        Result<Json> value = values_->evaluate(arguments);
        std::string_view words = line;
        if (value || !in_console ||
            !debugger::commands::CommandTable{session()}.find(take_word(words))) {
            return value;
        }
    }
    if (command_request_) {
        return Error{"another command is still running: pause it first"};
    }
    if (const auto reply = game_->console.execute(line)) {
        return command_result(*reply);
    }
    command_request_ = put_off();
    return {};
}

Result<Json> Adapter::complete(const Json& arguments) const {
    const std::size_t column = arguments.at("column").get<u32>() - client_.first_column;
    std::string typed =
        arguments.at("text").get<std::string>().substr(0, debugger::Console::longest_line);
    while (utf16_length(typed) > column) {
        typed.pop_back();
    }
    const std::size_t units = utf16_length(typed);
    if (typed.starts_with('>')) {
        typed.erase(0, 1);
    }
    const std::size_t replaced = utf16_length(typed.substr(typed.find_last_of(" \t") + 1));
    std::set<std::string> words;
    for (const std::string& line : {typed, "print " + typed}) {
        for (std::string& word : game_->console.complete(line)) {
            words.insert(std::move(word));
        }
    }
    Json targets = Json::array();
    for (const std::string& word : words) {
        targets.push_back(Json{{"label", word},
                               {"start", units - replaced + client_.first_column},
                               {"length", replaced}});
    }
    return Json{{"targets", std::move(targets)}};
}

Result<Json> Adapter::exception_info() const {
    return exception_.is_null() ? Result<Json>{Error{"the game has not stopped for an exception"}}
                                : exception_;
}

void Adapter::follow_game() {
    if (!game_) {
        return;
    }
    tell_news();
    if (!has_begun_) {
        session().pause();
        if (!is_configured_) {
            return;
        }
        begin();
    }
    game_->death_stop.for_crashes = debugs_ && breakpoints_.stops_at("crash");
    game_->death_stop.for_hangs = debugs_ && breakpoints_.stops_at("hang");
    const auto death = game_->death_stop.watch(session());
    if (session().running()) {
        // During a job the game stands still.
        if (!has_job() && !std::exchange(told_running_, true)) {
            tell("continued",
                 {{"threadId", thread_id(session().cpu())}, {"allThreadsContinued", true}});
        }
        return;
    }
    if (command_request_) {
        respond(command_request_, command_result(game_->console.stop_reply()));
    }
    if (told_running_ || death || session().present() != told_moment_) {
        tell_stop(death);
    } else if (session().revision() != told_revision_ && client_.takes_invalidated) {
        tell("invalidated", {{"areas", {"variables"}}});
    }
    told_revision_ = session().revision();
}

void Adapter::begin() {
    has_begun_ = true;
    if (stops_on_entry_) {
        tell_stop(std::nullopt);
    } else {
        static_cast<void>(session().start({}));
    }
}

void Adapter::tell_news() {
    // Placing a breakpoint would cancel a job.
    if (placed_at_revision_ != session().revision() && !has_job()) {
        const bool is_told = told_revision_ == session().revision();
        for (Json& changed : breakpoints_.place_anew(*game_)) {
            tell("breakpoint", {{"reason", "changed"}, {"breakpoint", std::move(changed)}});
        }
        placed_at_revision_ = session().revision();
        told_revision_ = is_told ? session().revision() : told_revision_;
    }
    for (const debugger::LogEntry& entry : game_->take_news()) {
        using Source = debugger::LogEntry::Source;
        print(entry.source == Source::Game || entry.source == Source::Script ? "stdout"
              : entry.is_warning()                                           ? "stderr"
                                                                             : "console",
              entry.text);
    }
}

void Adapter::tell_stop(const std::optional<debugger::Autopsy>& death) {
    const Stop& stop = session().last_stop();
    const bool at_start = session().present() == Moment{session().player().time_span().first};
    Json event{{"reason", at_start ? "entry" : stop_reason(stop)},
               {"threadId", thread_id(stop.cpu)},
               {"allThreadsStopped", true}};
    breakpoints_.explain(stop, *game_, event);
    const bool at_own_breakpoint =
        event.contains("hitBreakpointIds") && stop.reason == Stop::Reason::Breakpoint;
    if (!stop.details.empty() && !at_own_breakpoint) {
        event["description"] = fmt::format("{}", fmt::join(stop.details, " "));
    }
    exception_ = {};
    if (death) {
        const std::string report = debugger::commands::autopsy_text(session(), *death);
        event.update(
            {{"reason", "exception"}, {"description", death->message}, {"text", death->kind}});
        exception_["details"] = {{"message", death->message}, {"stackTrace", report}};
        print("stderr", report);
    }
    if (event["reason"] == "exception") {
        exception_["exceptionId"] = event.value("text", std::string{reason_name(stop.reason)});
        exception_["description"] = event.value("description", "");
        exception_["breakMode"] = death ? "unhandled" : "always";
    }
    values_->forget();
    told_running_ = false;
    told_moment_ = session().present();
    tell("stopped", std::move(event));
}

}  // namespace scarab::remote::dap

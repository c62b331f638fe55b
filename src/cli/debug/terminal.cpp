#include "cli/debug/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "base/platform/standard_streams.hpp"
#include "cli/game_files.hpp"
#include "cli/interruption.hpp"

namespace scarab::cli {

using debugger::LogEntry;
using debugger::Reply;

namespace {

constexpr s64 slices_between_progress = 25;

// Unlike fmt::print it does not throw at a closed pipe, which would cost the trace.
void put_line(std::FILE* stream, const std::string& text) {
    std::fputs((text + '\n').c_str(), stream);
    std::fflush(stream);
}

}  // namespace

Terminal::Terminal(debugger::Session& session, bool json)
    : session_{session}, json_{json}, console_{session, debugger::Console::Face::Terminal} {}

bool Terminal::start_scripts() {
    if (const debugger::ScriptHost* const scripts = session_.scripts()) {
        began_with_scripts_ = !scripts->running_files().empty();
        run_to_stop();
    }
    return !script_ended_it();
}

bool Terminal::script_ended_it() const {
    return session_.scripts() != nullptr && session_.scripts()->exit_status();
}

void Terminal::greet() {
    if (json_) {
        return;
    }
    put_line(stdout,
             fmt::format("Debugging {}. \"help\" lists the commands; Ctrl+C stops the game.",
                         session_.player().title()));
    show_log();
    put_line(stdout, console_.stop_reply().text);
}

Reply Terminal::execute(std::string_view line) {
    const std::optional<Reply> at_once = console_.execute(line);
    run_to_stop();
    Reply reply = at_once ? *at_once : console_.stop_reply();
    reply.quits = reply.quits || script_ended_it();
    show_log();
    if (json_) {
        put_line(stdout, reply.json);
    } else if (!reply.failed && !reply.text.empty()) {
        put_line(stdout, reply.text);
    }
    return reply;
}

Reply Terminal::converse(std::string_view line) {
    session_.reload_if_rebuilt();
    Reply reply = execute(line);
    if (reply.failed && !json_) {
        put_line(stderr, "error: " + reply.text);
    }
    // Storing writes all notes, so a stream of piped labels does not do it for each.
    if (std::chrono::steady_clock::now() - stored_at_ >= std::chrono::seconds{1}) {
        store();
    }
    return reply;
}

Result<> Terminal::store_and_warn() {
    u64 last = session_.log().entries().empty() ? 0 : session_.log().entries().back().number;
    Result<> stored = session_.store();
    stored_at_ = std::chrono::steady_clock::now();
    show_log();
    // No further reply may come to carry them.
    for (const LogEntry& entry : session_.log().entries_after(last)) {
        if (json_ && entry.is_warning()) {
            put_line(stderr, "warning: " + entry.text);
        }
    }
    return stored;
}

void Terminal::store() {
    const Result<> stored = store_and_warn();
    const std::string error = stored ? "" : stored.error().message;
    if (std::exchange(store_error_, error) != error && !stored) {
        put_line(stderr, "warning: " + error);
    }
}

Result<> Terminal::close() {
    const Result<s64> traced = session_.tracing() ? session_.stop_trace() : Result<s64>{0};
    const Result<s64> recorded =
        session_.player().recording() ? session_.stop_recording() : Result<s64>{0};
    const Result<> stored = store_and_warn();
    show_log_as_json();
    if (std::ferror(stdout) != 0) {
        return Error{"cannot write to standard output"};
    }
    return traced && recorded ? stored : (traced ? recorded : traced).error();
}

void Terminal::run_to_stop() {
    if (debugger::ScriptHost* const scripts = session_.scripts()) {
        scripts->tend();
    }
    for (s64 turn = 1; session_.running(); ++turn) {
        if (turn % frames_between_stores == 0) {
            static_cast<void>(session_.store());  // a failure is told when the run has ended
        }
        if (Interruption::requested()) {
            session_.pause();
        } else {
            session_.advance({});
        }
        show_log();
        show_progress(turn % slices_between_progress == 0);
    }
}

// What scripts have said since the last reply, which no reply is left to carry.
void Terminal::show_log_as_json() {
    if (json_ && began_with_scripts_) {
        if (const std::string last = console_.execute("")->json; last != "{}") {
            put_line(stdout, last);
        }
    }
}

// On one line of a terminal, which is wiped when the job has ended.
void Terminal::show_progress(bool is_due) {
    const auto progress = session_.progress();
    if (progress ? is_due && platform::is_terminal(stderr) : shows_progress_) {
        shows_progress_ = progress.has_value();
        const std::string text = progress ? fmt::format("{}: {:.0f}% (Ctrl+C cancels)",
                                                        progress->title, 100 * progress->share)
                                          : "";
        std::fputs(("\r\x1B[K" + text).c_str(), stderr);
    }
}

void Terminal::show_log() {
    if (json_) {
        return;
    }
    for (const LogEntry& entry : session_.log().entries_after(last_shown_)) {
        if (entry.is_warning()) {
            put_line(stderr, "warning: " + entry.text);
        } else if (entry.source == LogEntry::Source::Notice) {
            put_line(stderr, entry.text);
        } else {
            put_line(stdout, fmt::format("[frame {}] {}", entry.frame, entry.text));
        }
    }
}

}  // namespace scarab::cli

// Carries commands out to their end, and prints the replies and the log.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "debugger/commands/console.hpp"

namespace scarab::cli {

class Terminal {
public:
    Terminal(debugger::Session& session, bool json);

    [[nodiscard]] const debugger::Console& console() const { return console_; }

    // Runs them until they wait for a frame. False if one has ended Scarab.
    bool start_scripts();
    [[nodiscard]] bool script_ended_it() const;
    // What is loaded, and where the game stands.
    void greet();
    // A running game stops at an `Interruption`. The cause of a failure is the caller's to print.
    debugger::Reply execute(std::string_view line);
    // As `execute`, after a look for a rebuilt game. It stores what has changed once a second.
    debugger::Reply converse(std::string_view line);
    // For before waiting for a command.
    void store();
    // Ends any trace, and stores what has changed.
    Result<> close();

private:
    Result<> store_and_warn();
    void run_to_stop();
    void show_log_as_json();
    void show_progress(bool is_due);
    void show_log();

    debugger::Session& session_;
    bool json_;
    debugger::Console console_;
    u64 last_shown_ = 0;
    bool began_with_scripts_ = false;
    bool shows_progress_ = false;
    std::chrono::steady_clock::time_point stored_at_{};
    std::string store_error_;  // told once, not after every command
};

}  // namespace scarab::cli

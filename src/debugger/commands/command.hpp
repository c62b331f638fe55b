// The one table behind dispatch, help and completion. A new command is an entry in a file of
// families/; a new family is also a line in table.cpp.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "debugger/commands/arguments.hpp"
#include "debugger/commands/console.hpp"
#include "debugger/commands/json.hpp"

namespace scarab::debugger::commands {

// One result, told both ways.
struct Report {
    enum class Then : u8 { Answer, Run, Quit };

    std::string text{};  // the final line end is optional
    Json::Members json{};
    std::string continuation{};  // the arguments with which an empty line goes on
    Then then = Then::Answer;
    std::function<Result<Report>()> answer{};  // after a run, in place of where the game stopped
};

struct Command {
    std::string_view name;
    std::string_view alias{};
    // Completion reads this: words in lower case are keywords, and FILE, EVENT, COMMAND and BUTTONS
    // have their own candidates.
    std::string_view usage{};
    std::string_view summary;
    std::string_view details{};
    Result<Report> (*run)(Session&, Arguments&);  // null for one that the script host runs
    bool repeats = false;                         // on an empty line
    bool terminal_only = false;

    // Such as "dump ADDR [LENGTH]".
    [[nodiscard]] std::string synopsis() const;
};

// All that `help` says beyond the summary.
[[nodiscard]] std::string details_of(const Command& command);

struct Family {
    std::string_view title;
    std::span<const Command> commands;
};

[[nodiscard]] Family running_family();
[[nodiscard]] Family breakpoint_family();
[[nodiscard]] Family autopsy_family();
[[nodiscard]] Family value_family();
[[nodiscard]] Family question_family();
[[nodiscard]] Family code_family();
[[nodiscard]] Family picture_family();
[[nodiscard]] Family beam_family();
[[nodiscard]] Family time_family();
[[nodiscard]] Family sound_family();
[[nodiscard]] Family search_family();
[[nodiscard]] Family coverage_family();
[[nodiscard]] Family unpack_family();
[[nodiscard]] Family patch_family();
[[nodiscard]] Family file_family();
[[nodiscard]] Family replay_family();
[[nodiscard]] Family console_family();

[[nodiscard]] std::span<const Family> all_families();

// With the commands that a session's scripts add. It lasts until a script runs.
class CommandTable {
public:
    explicit CommandTable(const Session& session);
    CommandTable(const CommandTable&) = delete;
    CommandTable& operator=(const CommandTable&) = delete;

    [[nodiscard]] std::span<const Family> families() const { return families_; }
    // By its name or alias, in any letter case. One that a script has added comes first,
    // except `for_script`, which cannot run those. The error suggests the nearest.
    [[nodiscard]] Result<Command> find(std::string_view word, bool for_script = false) const;

private:
    std::vector<Command> added_;
    std::vector<Family> families_;
};

}  // namespace scarab::debugger::commands

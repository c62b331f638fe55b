// The command language, for the terminal and the window alike.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/commands/file_gate.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger {

namespace commands {
struct Report;
}  // namespace commands

struct Reply {
    bool failed = false;
    std::string text;  // printable lines, without a final line end; the cause if it failed
    std::string json;  // one object on one line, with what was logged since the last reply
    bool quits = false;
};

class Console {
public:
    enum class Face : u8 { Window, Terminal, Script };

    static constexpr std::size_t longest_line = 4096;

    explicit Console(Session& session, Face face = Face::Window, FileGate gate = {})
        : session_{session}, face_{face}, gate_{std::move(gate)} {}

    // A command that runs the game only starts it, and gives nothing: advance the session until it
    // stops, and then ask for `stop_reply`.
    std::optional<Reply> execute(std::string_view line);
    [[nodiscard]] Reply stop_reply();

    // What the last blank-separated word of `line` could become, sorted.
    [[nodiscard]] std::vector<std::string> complete(std::string_view line) const;
    // What an empty line does after `line` was executed, or empty: steps repeat and listings go on.
    [[nodiscard]] std::string repetition_of(std::string_view line) const;

private:
    Result<commands::Report> dispatch(std::string_view line);
    Reply reply_to(Result<commands::Report> report);

    Session& session_;
    Face face_;
    FileGate gate_;
    u64 last_logged_ = 0;
    std::string_view last_command_;  // its name, if it repeats
    std::string repetition_;
    std::shared_ptr<const commands::Report> awaited_;  // of the command that is running
};

// What Tab puts in place of the last word of `line`, given its completions. Nothing if they share
// no more than has been typed.
[[nodiscard]] std::optional<std::string> word_filling(std::string_view line,
                                                      const std::vector<std::string>& words);

}  // namespace scarab::debugger

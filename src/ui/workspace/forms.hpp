// What the debugger's dialogs ask, without their looks.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "debugger/session.hpp"

namespace scarab::ui {

// A dialog with one line to fill in. It stays open, showing the cause, while the answer fails.
struct Question {
    using Answer = std::function<Result<>(debugger::Session&, const std::string&)>;

    const char* title = "Question";
    std::string subject;
    std::string text;  // to start from
    const char* hint = "";
    Answer answer;
};

[[nodiscard]] Question name_question(const debugger::Session& session, Location where);
[[nodiscard]] Question comment_question(const debugger::Session& session, Location where);
// `target` is as for `Session::assign`.
[[nodiscard]] Question value_question(const std::string& target);
// An existing file is replaced only at the second asking.
[[nodiscard]] Question saving_question(const char* title, std::string subject,
                                       const std::filesystem::path& usual, Question::Answer save);
[[nodiscard]] Question save_range_question(Location start, u32 length,
                                           const std::filesystem::path& usual);

// A breakpoint as it is typed.
struct BreakpointForm {
    std::optional<int> id;  // none for a new one
    debugger::BreakpointSpec spec;
    std::string length;
    std::string from_hit;

    static BreakpointForm of(const debugger::BreakpointSpec& spec, std::optional<int> id = {});
    Result<> submit(debugger::Session& session) const;
};

}  // namespace scarab::ui

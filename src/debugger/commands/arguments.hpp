// What follows a command's name, read from left to right.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "debugger/commands/file_gate.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::commands {

// `name` is an argument's in the command's usage.
struct Limits {
    std::string_view name;
    s64 lowest = 1;
    s64 highest = 1'000'000'000;
};

// The first mistake is kept and ends the reading, so a command takes all its arguments and then
// asks `finish` whether it may act on them.
class Arguments {
public:
    Arguments(const Session& session, std::string synopsis, std::string_view text,
              FileGate gate = {}, bool is_from_script = false);

    [[nodiscard]] bool is_from_script() const { return is_from_script_; }
    [[nodiscard]] bool empty() const { return rest_.empty(); }
    // In lower case.
    [[nodiscard]] std::string next_word() const;
    bool take_keyword(std::string_view keyword);

    // A word, or any text in double quotes.
    std::string word(std::string_view name);
    std::string expression(std::string_view name);
    // An expression or FILE:LINE, which may be in double quotes.
    std::string address();
    // Up to an "=", which is dropped.
    std::string target();
    std::string rest(std::string_view name);
    // The rest, less any double quotes around it. It may be empty.
    std::string text();

    Location location();
    s64 number(const Limits& limits);
    s64 number_or(s64 otherwise, const Limits& limits);
    std::filesystem::path file(FileAccess access = FileAccess::Write);
    Processor processor_or(Processor otherwise);

    void fail(const Error& error);
    // Fails on a mistake, or if something was left unread.
    Result<> finish();

private:
    void fail_with_usage(std::string_view mistake);
    std::string taken(std::string_view argument, std::string_view name);
    std::string quotation();

    const Session& session_;
    std::string synopsis_;
    std::string_view rest_;
    FileGate gate_;
    bool is_from_script_;
    std::optional<Error> mistake_;
};

// With the user's home folder for a leading "~/".
[[nodiscard]] std::filesystem::path expand_home(std::string_view name);

}  // namespace scarab::debugger::commands

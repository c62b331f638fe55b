#include <fmt/format.h>

#include <array>
#include <limits>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/symbols/spelling.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger::commands {

namespace {

// For a word that other debuggers know; or empty.
std::string_view advice_for_habit(std::string_view word) {
    constexpr auto habits = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"run start restart", "continue runs the game, and reload starts it again"},
        {"exit", "quit leaves"},
        {"info", "try breakpoints, registers, locals, globals or symbols"},
        {"up down",
         "locals N shows line N of the backtrace, and FUNCTION::NAME is a caller's local"},
        {"where", "try backtrace"},
        {"tbreak advance", "until runs to a place once"},
        {"stepi si nexti ni", "step and next go by instructions"},
        {"rwatch awatch", "write watch ADDR read"},
        {"p/ print/ whatis ptype", "print shows a value in hex and decimal, with its type"},
        {"x/", "write dump ADDR LENGTH"},
    });
    if (const std::size_t slash = word.find('/'); slash != std::string_view::npos) {
        word = word.substr(0, slash + 1);
    }
    for (const auto& [words, advice] : habits) {
        if (symbol_words::is_one_of(word, words)) {
            return advice;
        }
    }
    return {};
}

// Those that start so, or else the likeliest slips.
std::vector<std::string_view> nearest_commands(std::span<const Family> families,
                                               std::string_view typed) {
    std::vector<std::string_view> nearest;
    int best = std::numeric_limits<int>::max();
    for (const Family& family : families) {
        for (const Command& command : family.commands) {
            const auto rank = command.name.starts_with(typed) ? 0 : unlikeness(typed, command.name);
            if (rank && *rank < best) {
                nearest.clear();
                best = *rank;
            }
            if (rank == best) {
                nearest.push_back(command.name);
            }
        }
    }
    return nearest;
}

}  // namespace

std::span<const Family> all_families() {
    static const std::array families{
        running_family(), breakpoint_family(), autopsy_family(), value_family(), question_family(),
        beam_family(),    code_family(),       picture_family(), time_family(),  sound_family(),
        search_family(),  coverage_family(),   unpack_family(),  patch_family(), file_family(),
        replay_family(),  console_family()};
    return families;
}

std::string Command::synopsis() const {
    return usage.empty() ? std::string{name} : fmt::format("{} {}", name, usage);
}

CommandTable::CommandTable(const Session& session)
    : families_{all_families().begin(), all_families().end()} {
    if (session.scripts() != nullptr) {
        added_ = session.scripts()->added_commands();
        families_.insert(families_.end() - 1, {"Scripts", added_});
    }
}

Result<Command> CommandTable::find(std::string_view word, bool for_script) const {
    const std::string typed = to_lower(word);
    // A script must go on working when a later Scarab has a command of the same name.
    if (const auto added = std::ranges::find(added_, typed, &Command::name);
        added != added_.end() && !for_script) {
        return *added;
    }
    for (const Family& family : families_) {
        for (const Command& command : family.commands) {
            if (!typed.empty() && (command.name == typed || command.alias == typed)) {
                return command;
            }
        }
    }
    if (const std::string_view advice = advice_for_habit(typed); !advice.empty()) {
        return Error{fmt::format("{} is not a command; {}", quoted_excerpt(word), advice)};
    }
    const std::vector<std::string_view> nearest = nearest_commands(families_, typed);
    return Error{fmt::format("{} is not a command; {}", quoted_excerpt(word),
                             nearest.empty()
                                 ? "help lists them"
                                 : fmt::format("did you mean {}?", fmt::join(nearest, " or ")))};
}

}  // namespace scarab::debugger::commands

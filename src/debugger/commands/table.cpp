#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"

namespace scarab::debugger::commands {

namespace {

// Letters to add, drop or change.
std::size_t typing_distance(std::string_view typed, std::string_view name) {
    std::vector<std::size_t> row(name.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : typed) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t changed = diagonal + (letter == name[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

// Those that start so, or else the best within two slips.
std::vector<std::string_view> nearest_commands(std::string_view typed) {
    std::vector<std::string_view> nearest;
    std::size_t best = typed.size() < 4 ? 1 : 2;
    for (const Family& family : all_families()) {
        for (const Command& command : family.commands) {
            const std::size_t distance =
                command.name.starts_with(typed) ? 0 : typing_distance(typed, command.name);
            if (distance < best) {
                nearest.clear();
                best = distance;
            }
            if (distance == best) {
                nearest.push_back(command.name);
            }
        }
    }
    return nearest;
}

}  // namespace

std::span<const Family> all_families() {
    static const std::array families{running_family(), breakpoint_family(), value_family(),
                                     code_family(),    file_family(),       console_family()};
    return families;
}

std::string Command::synopsis() const {
    return usage.empty() ? std::string{name} : fmt::format("{} {}", name, usage);
}

Result<const Command*> find_command(std::string_view word) {
    const std::string typed = to_lower(word);
    for (const Family& family : all_families()) {
        for (const Command& command : family.commands) {
            if (!typed.empty() && (command.name == typed || command.alias == typed)) {
                return &command;
            }
        }
    }
    const std::vector<std::string_view> nearest = nearest_commands(typed);
    return Error{fmt::format("{} is not a command; {}", quoted_excerpt(word),
                             nearest.empty()
                                 ? "help lists them"
                                 : fmt::format("did you mean {}?", fmt::join(nearest, " or ")))};
}

}  // namespace scarab::debugger::commands

#include "debugger/commands/completion.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/button_names.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/words.hpp"
#include "debugger/expressions/expression.hpp"
#include "debugger/inspection/ports.hpp"
#include "debugger/variables/variables.hpp"

namespace scarab::debugger::commands {

namespace {

// One argument of a usage, such as "FILE|off" or "[if EXPR]".
struct Slot {
    std::vector<std::string_view> choices;  // of its first word
    bool optional = false;
};

bool is_keyword(std::string_view choice) {
    return to_lower(choice) == choice;
}

std::vector<Slot> slots_of(std::string_view usage) {
    std::vector<Slot> slots;
    while (!usage.empty()) {
        std::string_view group = take_expression(usage);
        Slot& slot = slots.emplace_back(Slot{{}, group.starts_with('[')});
        if (slot.optional) {
            group = group.substr(1, group.size() - 2);
        }
        for (std::string_view choices = take_word(group); !choices.empty();) {
            slot.choices.push_back(take_field(choices, "|"));
        }
    }
    return slots;
}

// In whole UTF-8 characters and forgiving letter case.
std::string shared_start(const std::vector<std::string>& words) {
    const std::string& first = words.front();
    auto end = first.end();
    for (const std::string& word : words) {
        end = std::mismatch(first.begin(), end, word.begin(), word.end(), [](char a, char b) {
                  return to_lower(a) == to_lower(b);
              }).first;
    }
    while (end != first.begin() && end != first.end() && (*end & 0xC0) == 0x80) {
        --end;
    }
    return {first.begin(), end};
}

class Completer {
public:
    Completer(const Session& session, std::string_view line)
        : session_{session}, line_{line}, word_start_{line.find_last_of(" \t") + 1} {}

    std::vector<std::string> candidates() && {
        std::string_view rest = line_;
        const std::string_view name = take_word(rest);
        if (rest.empty()) {
            offer_commands();
        } else if (const auto command = table_.find(name)) {
            offer_arguments(slots_of(command->usage), rest);
        }
        std::ranges::sort(found_);
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        return std::move(found_);
    }

private:
    // `whole` would stand in place of `typed`, which ends the line.
    void replace(std::string_view typed, std::string_view whole) {
        const std::string line = std::string{line_.substr(0, line_.size() - typed.size())} += whole;
        found_.push_back(line.substr(word_start_));
    }

    void offer(std::string_view typed, std::string_view whole) {
        if (to_lower(whole).starts_with(to_lower(typed))) {
            replace(typed, whole);
        }
    }

    [[nodiscard]] std::string_view last_word() const { return line_.substr(word_start_); }

    [[nodiscard]] std::string_view last_name() const {
        const auto end = std::find_if_not(line_.rbegin(), line_.rend(), is_name_letter);
        return {end.base(), line_.end()};
    }

    void offer_arguments(const std::vector<Slot>& slots, std::string_view rest) {
        // A stand-in letter makes an argument of one that has not been begun.
        const std::string padded = std::string{rest} + 'x';
        std::string_view ahead = padded;
        std::string_view previous;
        std::string_view argument = take_expression(ahead);
        std::size_t index = 0;
        for (; !ahead.empty(); ++index) {
            previous = std::exchange(argument, take_expression(ahead));
        }
        argument.remove_suffix(1);
        if (previous == "if") {
            offer_names();
            return;
        }
        if (index < slots.size()) {
            offer_slot(slots[index], argument);
        }
        if (index > 0 && argument == last_name()) {
            offer_optional_keywords(slots);
        }
    }

    void offer_optional_keywords(const std::vector<Slot>& slots) {
        for (std::size_t i = 1; i < slots.size(); ++i) {
            for (const std::string_view choice : slots[i].choices) {
                if (slots[i].optional && is_keyword(choice)) {
                    offer(last_word(), choice);
                }
            }
        }
    }

    void offer_slot(const Slot& slot, std::string_view argument) {
        for (const std::string_view choice : slot.choices) {
            if (is_keyword(choice)) {
                offer(last_word(), choice);
            } else if (choice == "FILE") {
                offer_files(argument);
            } else if (choice == "COMMAND") {
                offer_commands();
            } else if (choice == "EVENT") {
                for (const Catchable& event : catchable_events()) {
                    offer(last_word(), event.name);
                }
            } else if (choice == "BUTTONS") {
                for (const std::string_view button : button_names) {
                    offer(last_name(), button);
                }
            } else if (choice == "FILE:LINE") {
                offer_sources();
            } else if (choice == "ADDR" || choice == "EXPR" || choice == "TARGET" ||
                       !last_name().empty()) {
                offer_names();
            }
        }
    }

    void offer_commands() {
        for (const Family& family : table_.families()) {
            for (const Command& command : family.commands) {
                offer(last_word(), command.name);
            }
        }
    }

    void offer_names() {
        const std::string_view typed = last_name();
        for (const std::string& name : c_completions(session_, line_)) {
            offer(typed, name);
        }
        if (line_.substr(0, line_.size() - typed.size()).ends_with("->")) {
            return;
        }
        for (const Register& which : registers_of(session_.cpu())) {
            offer(typed, which.name);
        }
        if (typed.empty()) {
            return;
        }
        // All of them, since Tab fills in what they share.
        for (const std::string& label : session_.symbols().complete(typed, symbol_count_limit)) {
            replace(typed, label_in_expression(label));
        }
        for (const Port& port : all_ports()) {
            offer(typed, port.name);
        }
    }

    void offer_sources() {
        for (const std::string& path : session_.symbols().sources().files()) {
            const std::string name = path.substr(path.find_last_of("/\\") + 1);
            if (to_lower(name).starts_with(to_lower(last_word()))) {
                const bool is_one_word = name.find_first_of(" \"'`()[]") == std::string::npos;
                replace(last_word(), (is_one_word ? name : as_quotation(name)) + ':');
            }
        }
    }

    void offer_files(std::string_view typed) {
        namespace fs = std::filesystem;
        const bool quoted = typed.starts_with('"');
        const std::string_view path = typed.substr(quoted ? 1 : 0);
        const std::string folder{path.substr(0, path.rfind('/') + 1)};
        const std::string_view start = path.substr(folder.size());
        std::error_code unreadable;
        fs::directory_iterator entry{folder.empty() ? "." : expand_home(folder), unreadable};
        for (; entry != end(entry); entry.increment(unreadable)) {
            const std::string name = entry->path().filename().string();
            const bool hidden = name.starts_with('.') && start.empty();
            if (hidden || !name.starts_with(start) || name != printable(name)) {
                continue;
            }
            const bool is_folder = entry->is_directory(unreadable);
            std::string whole = folder + name + (is_folder ? "/" : "");
            if (quoted || whole.find_first_of(" \"") != std::string::npos) {
                whole = as_quotation(whole);
                whole.resize(whole.size() - (is_folder ? 1 : 0));  // left open, to go on
            }
            replace(typed, whole);
        }
    }

    const Session& session_;
    CommandTable table_{session_};
    std::string_view line_;
    std::size_t word_start_;
    std::vector<std::string> found_;
};

}  // namespace

std::vector<std::string> completions(const Session& session, std::string_view line) {
    // Each candidate begins with the last word.
    const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
    const bool is_plain = line.size() <= Console::longest_line && printable(word) == word;
    return is_plain ? Completer{session, line}.candidates() : std::vector<std::string>{};
}

}  // namespace scarab::debugger::commands

namespace scarab::debugger {

std::optional<std::string> word_filling(std::string_view line,
                                        const std::vector<std::string>& words) {
    if (words.size() == 1) {
        const std::string& word = words.front();
        const bool goes_on = word.ends_with('/') || word.ends_with(':') ||
                             std::ranges::count(line, '[') > std::ranges::count(line, ']');
        return goes_on ? word : word + ' ';
    }
    const std::string shared = words.empty() ? "" : commands::shared_start(words);
    const std::size_t typed = line.size() - (line.find_last_of(" \t") + 1);
    return shared.size() > typed ? std::optional{shared} : std::nullopt;
}

}  // namespace scarab::debugger

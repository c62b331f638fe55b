#include "debugger/commands/arguments.hpp"

#include <fmt/core.h>

#include "base/folders.hpp"
#include "base/text.hpp"
#include "debugger/commands/words.hpp"

namespace scarab::debugger::commands {

Arguments::Arguments(const Session& session, std::string synopsis, std::string_view text,
                     FileGate gate, bool is_from_script)
    : session_{session},
      synopsis_{std::move(synopsis)},
      rest_{trimmed(text)},
      gate_{std::move(gate)},
      is_from_script_{is_from_script} {}

std::string Arguments::next_word() const {
    std::string_view ahead = rest_;
    return to_lower(take_word(ahead));
}

bool Arguments::take_keyword(std::string_view keyword) {
    if (next_word() != keyword) {
        return false;
    }
    rest_ = trimmed(rest_.substr(keyword.size()));
    return true;
}

std::string Arguments::word(std::string_view name) {
    return rest_.starts_with('"') ? taken(quotation(), name) : taken(take_word(rest_), name);
}

std::string Arguments::expression(std::string_view name) {
    return taken(take_expression(rest_), name);
}

std::string Arguments::address() {
    if (!rest_.starts_with('"')) {
        return expression("ADDR");
    }
    std::string place = quotation();
    if (rest_.starts_with(':')) {
        place += take_word(rest_);
    }
    return taken(place, "ADDR");
}

std::string Arguments::target() {
    const std::size_t sign = assignment_sign(rest_);
    if (sign == std::string_view::npos) {
        fail_with_usage("\"=\" is missing");
        return {};
    }
    const std::string_view left = trimmed(rest_.substr(0, sign));
    rest_.remove_prefix(sign + 1);
    return taken(left, "TARGET");
}

std::string Arguments::rest(std::string_view name) {
    return taken(std::exchange(rest_, {}), name);
}

std::string Arguments::text() {
    const bool quoted = rest_.starts_with('"') && closing_quote(rest_) == rest_.size() - 1;
    return quoted ? quotation() : std::string{std::exchange(rest_, {})};
}

Location Arguments::location() {
    const auto where = session_.locate(address());
    if (!where) {
        fail(where.error());
        return {};
    }
    return *where;
}

s64 Arguments::number(const Limits& limits) {
    const auto value = session_.evaluate(expression(limits.name));
    if (!value) {
        fail(value.error());
    } else if (*value < limits.lowest || *value > limits.highest) {
        fail(Error{fmt::format("{} must be from {} to {}, not {}", limits.name, limits.lowest,
                               limits.highest, *value)});
    }
    return mistake_ ? limits.lowest : *value;
}

s64 Arguments::number_or(s64 otherwise, const Limits& limits) {
    return empty() ? otherwise : number(limits);
}

std::filesystem::path Arguments::file(FileAccess access) {
    const std::string name = word("FILE");
    if (name == "-") {
        fail(Error{"FILE must be a file, not standard input or output"});
    }
    const auto path = gate_ ? gate_(expand_home(name), access) : expand_home(name);
    if (!path) {
        fail(path.error());
        return {};
    }
    return *path;
}

Processor Arguments::processor_or(Processor otherwise) {
    for (const Processor cpu : all_processors) {
        if (take_keyword(space_name(space_of(cpu)))) {
            return cpu;
        }
    }
    return otherwise;
}

void Arguments::fail(const Error& error) {
    if (!mistake_) {
        mistake_ = error;
    }
    rest_ = {};
}

Result<> Arguments::finish() {
    if (!empty()) {
        fail_with_usage("unexpected " + quoted_excerpt(rest_));
    }
    return mistake_ ? Result<>{*mistake_} : Result<>{};
}

void Arguments::fail_with_usage(std::string_view mistake) {
    fail(Error{fmt::format("{}; usage: {}", mistake, synopsis_)});
}

std::string Arguments::taken(std::string_view argument, std::string_view name) {
    if (argument.empty()) {
        fail_with_usage(fmt::format("{} is missing", name));
    }
    rest_ = trimmed(rest_);
    return std::string{argument};
}

std::string Arguments::quotation() {
    const std::size_t end = closing_quote(rest_);
    if (end == std::string_view::npos) {
        fail(Error{"the closing quotation mark is missing"});
        return {};
    }
    std::string inside;
    for (const char letter : rest_.substr(1, end - 1)) {
        if (letter == '"') {
            inside.pop_back();  // its backslash
        }
        inside += letter;
    }
    rest_.remove_prefix(end + 1);
    return inside;
}

std::filesystem::path expand_home(std::string_view name) {
    return name.starts_with("~/") ? Folders::from_environment().home / name.substr(2) : name;
}

}  // namespace scarab::debugger::commands

#include "script/patterns.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <vector>

namespace scarab::script {

namespace {

constexpr double harmless_steps = 1e6;
constexpr std::size_t steps_between_looks = 1 << 14;
constexpr int deepest_match = 200;  // Lua gives up there

bool is_in_class(unsigned char letter, unsigned char name) {
    int is_in = 0;
    switch (std::tolower(name)) {
        case 'a': is_in = std::isalpha(letter); break;
        case 'c': is_in = std::iscntrl(letter); break;
        case 'd': is_in = std::isdigit(letter); break;
        case 'g': is_in = std::isgraph(letter); break;
        case 'l': is_in = std::islower(letter); break;
        case 'p': is_in = std::ispunct(letter); break;
        case 's': is_in = std::isspace(letter); break;
        case 'u': is_in = std::isupper(letter); break;
        case 'w': is_in = std::isalnum(letter); break;
        case 'x': is_in = std::isxdigit(letter); break;
        case 'z': is_in = static_cast<int>(letter == 0); break;
        default: return name == letter;
    }
    return (is_in != 0) != (std::isupper(name) != 0);
}

// `item` is one of ".", "x", "%x" and "[...]".
bool item_takes(std::string_view item, unsigned char letter) {
    if (item.size() == 1) {
        return item[0] == '.' || static_cast<unsigned char>(item[0]) == letter;
    }
    if (item[0] == '%') {
        return is_in_class(letter, item[1]);
    }
    const bool is_negated = item[1] == '^';
    const std::size_t end = item.size() - 1;
    for (std::size_t at = is_negated ? 2 : 1; at < end; ++at) {
        const auto first = static_cast<unsigned char>(item[at]);
        bool is_in = first == letter;
        if (first == '%') {
            is_in = is_in_class(letter, item[++at]);
        } else if (at + 2 < end && item[at + 1] == '-') {
            at += 2;
            is_in = first <= letter && letter <= static_cast<unsigned char>(item[at]);
        }
        if (is_in) {
            return !is_negated;
        }
    }
    return is_negated;
}

class Rehearsal {
public:
    // Lua would raise an error there, or the time is up.
    struct Ended {
        bool in_time;
    };
    using End = std::optional<std::size_t>;

    Rehearsal(std::string_view subject, const std::function<bool()>& is_over)
        : subject_{subject}, is_over_{is_over} {}

    void spend(std::size_t steps) {
        if ((steps_ += steps) >= steps_between_looks) {
            steps_ = 0;
            if (is_over_()) {
                throw Ended{false};
            }
        }
    }

    // Where a match from `at` ends.
    End match(std::size_t at, std::string_view pattern, int depth = 0) {
        if (depth > deepest_match) {
            throw Ended{true};
        }
        for (spend(1); !pattern.empty();) {
            if (pattern[0] == '(' || pattern[0] == ')') {
                return match_capture(at, pattern, depth);
            }
            if (pattern == "$") {
                return at == subject_.size() ? End{at} : End{};
            }
            if (is_special(pattern)) {
                const End end = match_special(at, pattern);
                if (!end) {
                    return {};
                }
                at = *end;
                continue;
            }
            const std::string_view item = take_item(pattern);
            const char repeat = pattern.empty() ? ' ' : pattern[0];
            const bool is_optional = repeat == '*' || repeat == '?' || repeat == '-';
            if (!takes(item, at)) {
                if (!is_optional) {
                    return {};
                }
                pattern.remove_prefix(1);
            } else if (repeat == '?') {
                pattern.remove_prefix(1);
                if (const End end = match(at + 1, pattern, depth + 1)) {
                    return end;
                }
            } else if (is_optional || repeat == '+') {
                return match_repeated(repeat == '+' ? at + 1 : at, item, pattern, depth);
            } else {
                ++at;
            }
        }
        return at;
    }

private:
    struct Capture {
        std::size_t start;
        End end;
        bool is_position;
    };

    static bool is_special(std::string_view pattern) {
        return pattern.size() > 1 && pattern[0] == '%' &&
               (pattern[1] == 'b' || pattern[1] == 'f' || (pattern[1] >= '0' && pattern[1] <= '9'));
    }

    static std::string_view take_item(std::string_view& pattern) {
        std::size_t size = pattern[0] == '%' ? 2 : 1;
        if (pattern[0] == '[') {
            size = pattern.starts_with("[^") ? 2 : 1;
            do {
                size += size < pattern.size() && pattern[size] == '%' ? 2 : 1;
            } while (size < pattern.size() && pattern[size] != ']');
            ++size;
        }
        if (size > pattern.size()) {
            throw Ended{true};
        }
        const std::string_view item = pattern.substr(0, size);
        pattern.remove_prefix(size);
        return item;
    }

    bool takes(std::string_view item, std::size_t at) {
        spend(item.size());
        return at < subject_.size() && item_takes(item, subject_[at]);
    }

    // `pattern` starts with the sign that repeats the item.
    End match_repeated(std::size_t at, std::string_view item, std::string_view pattern, int depth) {
        const bool is_lazy = pattern[0] == '-';
        std::size_t end = at;
        while (!is_lazy && takes(item, end)) {
            ++end;
        }
        for (;; is_lazy ? ++end : --end) {
            if (const End found = match(end, pattern.substr(1), depth + 1)) {
                return found;
            }
            if (is_lazy ? !takes(item, end) : end == at) {
                return {};
            }
        }
    }

    End match_capture(std::size_t at, std::string_view pattern, int depth) {
        const bool is_position = pattern.starts_with("()");
        const std::size_t count = captures_.size();
        std::size_t closed = count;
        if (pattern[0] == '(') {
            captures_.push_back({at, is_position ? End{at} : End{}, is_position});
        } else {
            do {
                if (closed-- == 0) {
                    throw Ended{true};
                }
            } while (captures_[closed].end);
            captures_[closed].end = at;
        }
        const End end = match(at, pattern.substr(is_position ? 2 : 1), depth + 1);
        captures_.resize(count);
        if (closed < count) {
            captures_[closed].end.reset();
        }
        return end;
    }

    // A balance, a frontier or a capture once more.
    End match_special(std::size_t at, std::string_view& pattern) {
        const char kind = pattern[1];
        pattern.remove_prefix(2);
        if (kind == 'b') {
            return match_balance(at, pattern);
        }
        if (kind == 'f') {
            if (!pattern.starts_with('[')) {
                throw Ended{true};
            }
            const std::string_view set = take_item(pattern);
            spend(set.size());
            const bool is_frontier = !item_takes(set, at > 0 ? subject_[at - 1] : '\0') &&
                                     item_takes(set, at < subject_.size() ? subject_[at] : '\0');
            return is_frontier ? End{at} : End{};
        }
        const auto index = static_cast<std::size_t>(kind - '1');
        if (index >= captures_.size() || !captures_[index].end) {
            throw Ended{true};
        }
        const Capture& capture = captures_[index];
        const std::string_view text = subject_.substr(capture.start, *capture.end - capture.start);
        spend(text.size() + 1);
        return !capture.is_position && subject_.substr(at).starts_with(text) ? End{at + text.size()}
                                                                             : End{};
    }

    End match_balance(std::size_t at, std::string_view& pattern) {
        if (pattern.size() < 2) {
            throw Ended{true};
        }
        const char opening = pattern[0];
        const char closing = pattern[1];
        pattern.remove_prefix(2);
        std::size_t open = at < subject_.size() && subject_[at] == opening ? 1 : 0;
        while (open > 0 && ++at < subject_.size()) {
            spend(1);
            if (subject_[at] != closing) {
                open += subject_[at] == opening ? 1 : 0;
            } else if (--open == 0) {
                return at + 1;
            }
        }
        return {};
    }

    std::string_view subject_;
    const std::function<bool()>& is_over_;
    std::size_t steps_ = 0;
    std::vector<Capture> captures_;
};

// More than the worst that can happen.
double most_steps_of(std::string_view subject, std::string_view pattern, Search search) {
    const auto size = static_cast<double>(subject.size() + 2);
    const auto choices =
        search == Search::Plain ? 0 : std::ranges::count_if(pattern, [](char sign) {
            return std::string_view{"*+-?b123456789"}.find(sign) != std::string_view::npos;
        });
    return static_cast<double>(pattern.size() + 1) * std::pow(size, choices + 1);
}

}  // namespace

bool rehearse_search(std::string_view subject, std::string_view pattern, Search search,
                     const std::function<bool()>& is_over) {
    if (most_steps_of(subject, pattern, search) < harmless_steps) {
        return true;
    }
    const bool is_anchored =
        (search == Search::First || search == Search::Each) && pattern.starts_with('^');
    pattern.remove_prefix(is_anchored ? 1 : 0);
    Rehearsal rehearsal{subject, is_over};
    try {
        Rehearsal::End last_end;
        for (std::size_t at = 0; at <= subject.size();) {
            Rehearsal::End end;
            if (search == Search::Plain) {
                rehearsal.spend(1 + pattern.size() / 64);
                end = subject.substr(at).starts_with(pattern) ? Rehearsal::End{at} : end;
            } else {
                end = rehearsal.match(at, pattern);
            }
            if (is_anchored || (end && (search == Search::Plain || search == Search::First))) {
                break;
            }
            at = end && end != last_end ? *(last_end = end) : at + 1;
        }
    } catch (const Rehearsal::Ended& ended) {
        return ended.in_time;
    }
    return true;
}

}  // namespace scarab::script

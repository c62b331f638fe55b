// What the game and the debugger have had to say.
#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <vector>

#include "base/integers.hpp"

namespace scarab::debugger {

struct LogEntry {
    enum class Source : u8 { Game, Breakpoint, Notice, Warning, Script, ScriptError };

    u64 number = 0;  // from 1, so that a face can tell which it has shown
    Source source = Source::Notice;
    s64 frame = 0;
    std::string text;  // printable UTF-8

    [[nodiscard]] bool is_warning() const {
        return source == Source::Warning || source == Source::ScriptError;
    }
};

class Log {
public:
    static constexpr std::size_t capacity = 10'000;

    void add(LogEntry::Source source, s64 frame, std::string text) {
        if (entries_.size() == capacity) {
            entries_.pop_front();
        }
        entries_.push_back({++last_number_, source, frame, std::move(text)});
    }

    void clear() { entries_.clear(); }
    [[nodiscard]] const std::deque<LogEntry>& entries() const { return entries_; }
    // Those after number `last`, which becomes that of the newest.
    [[nodiscard]] std::vector<LogEntry> entries_after(u64& last) const {
        const auto first = std::ranges::upper_bound(entries_, last, {}, &LogEntry::number);
        last = entries_.empty() ? last : entries_.back().number;
        return {first, entries_.end()};
    }

private:
    std::deque<LogEntry> entries_;
    u64 last_number_ = 0;
};

}  // namespace scarab::debugger

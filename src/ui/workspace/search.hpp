// Finds labels, files and addresses from a few typed letters.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/session.hpp"

namespace scarab::ui {

// Nothing unless `name` has the letters of `typed` in order, in any case. Higher is better: the
// whole name, its start, one piece of it, the starts of its words, any letters.
[[nodiscard]] std::optional<int> match_score(std::string_view typed, std::string_view name);

// Indexes into `symbols.all()`, best first.
[[nodiscard]] std::vector<u32> matching_labels(const debugger::SymbolTable& symbols,
                                               std::string_view typed, std::size_t limit);

// One of `where`, `source` and `panel` is set.
struct Destination {
    std::string name;
    std::string detail;
    std::optional<Location> where{};
    std::optional<debugger::SourcePosition> source{};
    std::string panel{};
};

// What "go to anything" offers, best first: labels, an expression or FILE:LINE, source files, and
// these `panels`, which are all that it offers for no text.
[[nodiscard]] std::vector<Destination> destinations(const debugger::Session& session,
                                                    std::string_view typed,
                                                    const std::vector<Destination>& panels);

// The last part of a DOS or Unix path.
[[nodiscard]] std::string_view file_name_of(std::string_view path);

}  // namespace scarab::ui

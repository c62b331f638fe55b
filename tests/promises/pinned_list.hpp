// Holds public names against a list in lists/. Each of its lines is "SUBJECT, SUBJECT: NAME NAME",
// and goes on in the lines that are indented.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "support/programs.hpp"

namespace scarab::test {

// By their subject.
using Names = std::map<std::string, std::set<std::string>>;

inline std::string text_in_file(const std::filesystem::path& file) {
    return std::string{text_of(read_bytes(file))};
}

inline void add_words(std::set<std::string>& names, std::string_view words) {
    while (!trimmed(words).empty()) {
        names.emplace(take_word(words));
    }
}

inline Names names_in(std::string_view list) {
    std::vector<std::string> entries;
    for (LineReader lines{list}; const auto line = lines.next();) {
        if (line->starts_with(' ')) {
            entries.at(entries.size() - 1) += *line;
        } else if (!line->empty() && !line->starts_with('#')) {
            entries.emplace_back(*line);
        }
    }
    Names names;
    for (std::string_view entry : entries) {
        for (std::string_view subjects = take_field(entry, ":"); !subjects.empty();) {
            add_words(names[std::string{trimmed(take_field(subjects, ","))}], entry);
        }
    }
    return names;
}

// Subjects with the same names share a line.
inline std::string list_of(const Names& names) {
    constexpr std::size_t width = 100;
    std::string list;
    std::set<std::set<std::string>> told;
    for (const auto& entry : names) {
        if (entry.second.empty() || !told.insert(entry.second).second) {
            continue;
        }
        std::vector<std::string> pieces;
        for (const auto& [subject, others] : names) {
            if (others == entry.second) {
                pieces.push_back(subject + ',');
            }
        }
        pieces.back().back() = ':';
        pieces.insert(pieces.end(), entry.second.begin(), entry.second.end());
        std::string line;
        for (const std::string& piece : pieces) {
            if (line.size() + piece.size() >= width) {
                list += std::exchange(line, "   ") + '\n';
            }
            line += (line.empty() ? "" : " ") + piece;
        }
        list += line + '\n';
    }
    return list;
}

inline Names without(Names names, const Names& others) {
    for (const auto& [subject, known] : others) {
        for (const std::string& name : known) {
            names[subject].erase(name);
        }
    }
    return names;
}

inline void check_pinned(const std::string& list, const Names& found) {
    const Names listed = names_in(text_in_file(project_path("tests/promises/lists") / list));
    // Catch would break the lines.
    const auto complain = [&](const Names& names, std::string_view complaint) {
        if (const std::string lines = list_of(names); !lines.empty()) {
            fmt::print("{} {}:\n{}\n", complaint, list, lines);
            FAIL_CHECK("The names differ from tests/promises/lists/" << list);
        }
    };
    complain(without(listed, found), "Programs rely on these names, which are gone, of");
    complain(without(found, listed), "If these names are to stay for ever, add them to");
}

}  // namespace scarab::test

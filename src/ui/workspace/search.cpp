#include "ui/workspace/search.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace scarab::ui {

namespace {

constexpr std::size_t most_destinations = 200;

// Each is above all that the one before can reach.
constexpr int scattered_score = 0;
constexpr int piece_score = 100'000;
constexpr int start_score = 200'000;
constexpr int expression_score = 300'000;
constexpr int whole_score = 400'000;

bool same_letter(char one, char other) {
    return to_lower(one) == to_lower(other);
}

bool starts_word(std::string_view name, std::size_t at) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    return at == 0 || !is_small(to_lower(name[at - 1])) ||
           (is_small(name[at - 1]) && !is_small(name[at]));
}

using Ranked = std::vector<std::pair<int, Destination>>;

void add_labels(Ranked& ranked, const debugger::SymbolTable& symbols, std::string_view typed) {
    for (const u32 index : matching_labels(symbols, typed, most_destinations)) {
        const debugger::Label& label = symbols.all()[index];
        if (label.is_place) {
            ranked.push_back({*match_score(typed, label.name),
                              {label.name, debugger::address_text(label.where), label.where}});
        }
    }
}

// "flo:57" finds line 57 of floor.s.
void add_files(Ranked& ranked, const debugger::SourceMap& sources, std::string_view typed) {
    const std::size_t colon = std::min(typed.rfind(':'), typed.size());
    const std::string_view digits = typed.substr(std::min(colon + 1, typed.size()));
    const auto line = digits.empty() ? 1 : whole_number<int>(digits);
    for (u32 file = 0; line && *line > 0 && file < sources.files().size(); ++file) {
        const std::string& path = sources.files()[file];
        const std::string name = printable(file_name_of(path));
        if (const auto score = match_score(file_name_of(typed.substr(0, colon)), name)) {
            const debugger::SourcePosition position{file, *line};
            ranked.push_back(
                {digits.empty() ? *score : *score + whole_score,
                 {digits.empty() ? name : sources.text_of(position), "source file", {}, position}});
        }
    }
}

void add_expression(Ranked& ranked, const debugger::Session& session, std::string_view typed) {
    if (std::ranges::any_of(ranked, [](const auto& entry) { return entry.first >= whole_score; })) {
        return;
    }
    auto where = session.locate(typed);
    int score = expression_score;
    if (const std::string hex = "$" + std::string{typed}; !where && whole_number<u32>(typed, 16)) {
        // Without its $, "add" is more likely part of a name.
        where = session.locate(hex);
        score = piece_score - 1;
    }
    if (where) {
        ranked.push_back({score, {session.inspector().describe(*where), "address", *where}});
    }
}

}  // namespace

std::optional<int> match_score(std::string_view typed, std::string_view name) {
    int word_starts = 0;
    std::size_t matched = 0;
    for (std::size_t at = 0; at < name.size() && matched < typed.size(); ++at) {
        if (same_letter(name[at], typed[matched])) {
            word_starts += starts_word(name, at) ? 1 : 0;
            ++matched;
        }
    }
    if (matched < typed.size()) {
        return std::nullopt;
    }
    if (name.size() == typed.size()) {
        return whole_score + (name == typed ? 1 : 0);
    }
    const int shortness = 999 - static_cast<int>(std::min<std::size_t>(name.size(), 999));
    const auto piece =
        std::search(name.begin(), name.end(), typed.begin(), typed.end(), same_letter);
    if (piece == name.end()) {
        return scattered_score + std::min(word_starts, 50) * 1000 + shortness;
    }
    const auto at = static_cast<std::size_t>(piece - name.begin());
    return (at == 0 ? start_score : piece_score) + (starts_word(name, at) ? 1000 : 0) + shortness;
}

std::vector<u32> matching_labels(const debugger::SymbolTable& symbols, std::string_view typed,
                                 std::size_t limit) {
    const auto labels = symbols.all();
    std::vector<u64> keys;  // the worse the match the higher, and then the index
    for (u32 index = 0; index < labels.size(); ++index) {
        if (const auto score = match_score(typed, labels[index].name)) {
            keys.push_back(static_cast<u64>(2 * whole_score - *score) << 32 | index);
        }
    }
    const auto end = keys.begin() + static_cast<std::ptrdiff_t>(std::min(limit, keys.size()));
    std::nth_element(keys.begin(), end, keys.end());
    std::sort(keys.begin(), end);
    return {keys.begin(), end};
}

std::vector<Destination> destinations(const debugger::Session& session, std::string_view typed,
                                      const std::vector<Destination>& panels) {
    typed = trimmed(typed);
    if (typed.empty()) {
        return panels;
    }
    Ranked ranked;
    add_labels(ranked, session.symbols(), typed);
    add_files(ranked, session.symbols().sources(), typed);
    add_expression(ranked, session, typed);
    for (const Destination& panel : panels) {
        if (const auto score = match_score(typed, panel.name)) {
            ranked.emplace_back(*score, panel);
        }
    }
    std::ranges::stable_sort(ranked, std::greater{}, &Ranked::value_type::first);
    std::vector<Destination> best;
    for (auto& [score, destination] : ranked) {
        best.push_back(std::move(destination));
    }
    return best;
}

std::string_view file_name_of(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace scarab::ui

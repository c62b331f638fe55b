#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/places.hpp"
#include "debugger/search/find.hpp"
#include "debugger/search/freezing.hpp"
#include "debugger/search/ram_search.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr s64 usual_matches_shown = 20;

bool is_at_search_clause(const Arguments& arguments) {
    return arguments.empty() || arguments.next_word() == "in" || arguments.next_word() == "first";
}

std::string words_to_find(Arguments& arguments) {
    std::string text = arguments.word("WHAT");
    while (!is_at_search_clause(arguments)) {
        text += ' ' + arguments.word("WHAT");
    }
    return text;
}

search::Scope memory_after_in(const Session& session, Arguments& arguments) {
    if (!arguments.take_keyword("in")) {
        return std::nullopt;
    }
    const auto area = search::memory_called(session.inspector(), arguments.word("MEMORY"));
    if (!area) {
        arguments.fail(area.error());
        return std::nullopt;
    }
    return *area;
}

s64 count_after_first(Arguments& arguments, s64 highest) {
    return arguments.take_keyword("first") ? arguments.number({"N", 0, highest})
                                           : usual_matches_shown;
}

Report matches_report(const Session& session, const search::Matches& matches, s64 shown) {
    constexpr std::size_t most_bytes_shown = 12;
    Rows rows;
    Json::List list;
    shown = std::min<s64>(shown, std::ssize(matches.first));
    for (const search::Match& match : std::span{matches.first}.first(shown)) {
        const std::span<const u8> bytes{match.bytes};
        rows.push_back(
            {match.place_text(), match.where ? session.inspector().label_of(*match.where) : "",
             !match.note.empty()
                 ? match.note
                 : fmt::format(
                       "{:02X}{}",
                       fmt::join(bytes.first(std::min(bytes.size(), most_bytes_shown)), " "),
                       bytes.size() > most_bytes_shown ? " ..." : "")});
        Json::Members members =
            match.where ? place_json(session, *match.where)
                        : Json::Members{{"space", "m68k"}, {"address", {}}, {"label", {}}};
        members.insert(members.end(), {{"memory", match.memory},
                                       {"offset", match.offset},
                                       {"bytes", Json::List(bytes.begin(), bytes.end())},
                                       {"note", null_if_empty(match.note)}});
        list.emplace_back(members);
    }
    const std::string total =
        matches.count == 0
            ? "No match."
            : fmt::format("{} match{}{}.", matches.count, matches.count == 1 ? "" : "es",
                          shown < matches.count ? "; \"first N\" shows more" : "");
    return {in_columns(rows) + total, {{"count", matches.count}, {"matches", list}}};
}

Result<Report> find_in_memory(Session& session, Arguments& arguments) {
    const Inspector inspector = session.inspector();
    const bool is_quoted = arguments.next_word().starts_with('"');
    const bool for_pointers = arguments.take_keyword("pointers");
    auto* find = is_quoted ? search::find_text : search::find_bytes;
    Location target;
    s64 length = 1;
    std::string text;
    if (for_pointers) {
        target = arguments.location();
        length = is_at_search_clause(arguments) ? 1 : arguments.number({"LENGTH", 1, 0x1000000});
    } else {
        find = arguments.take_keyword("text")       ? search::find_text
               : arguments.take_keyword("relative") ? search::find_relative
               : arguments.take_keyword("bytes")    ? search::find_bytes
                                                    : find;
        text = words_to_find(arguments);
    }
    const search::Scope scope = memory_after_in(session, arguments);
    const s64 shown = count_after_first(arguments, search::Matches::most);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto matches =
        for_pointers ? search::find_pointers(inspector, target, static_cast<u32>(length), scope)
                     : find(inspector, text, scope);
    return matches ? matches_report(session, *matches, shown) : Result<Report>{matches.error()};
}

Report candidates_report(Session& session, s64 shown) {
    const RamSearch& search = session.ram_search();
    const RamShape shape = search.shape();
    Rows rows;
    Json::List list;
    for (s64 index = 0; index < std::min(shown, search.count()); ++index) {
        const auto [where, value, before] = search.candidate(session.inspector(), index);
        rows.push_back(
            {address_text(where), session.inspector().label_of(where), std::to_string(value),
             fmt::format("${:0{}X}", session.inspector().peek(where, shape.size), 2 * shape.size),
             value != before ? fmt::format("was {}", before) : "",
             search::is_frozen(session, where, shape.size) ? "frozen" : ""});
        Json::Members members = place_json(session, where);
        members.insert(members.end(), {{"value", value}, {"before", before}});
        list.emplace_back(members);
    }
    const std::string story = search.story();
    return {fmt::format("{}{} of {}{}.", in_columns(rows), counted(search.count(), "candidate"),
                        counted(shape.size, "byte"), story.empty() ? "" : " after: " + story),
            {{"count", search.count()},
             {"size", shape.size},
             {"signed", shape.is_signed},
             {"candidates", list}}};
}

RamShape ram_shape_from(const Session& session, Arguments& arguments) {
    RamShape shape;
    shape.size = arguments.take_keyword("byte") ? 1 : arguments.take_keyword("long") ? 4 : 2;
    if (shape.size == 2) {
        arguments.take_keyword("word");
    }
    shape.is_signed = arguments.take_keyword("signed");
    if (const search::Scope area = memory_after_in(session, arguments)) {
        shape.space = area->start.space;
        if (area->start == Location{}) {
            arguments.fail(Error{"the ROM does not change; find searches it"});
        }
    }
    return shape;
}

std::optional<RamTest> ram_test_from(Arguments& arguments) {
    for (std::size_t kind = 0; kind < ram_test_words.size(); ++kind) {
        if (arguments.take_keyword(ram_test_words[kind])) {
            RamTest test{static_cast<RamTest::Kind>(kind)};
            if (test.needs_number() || (test.takes_number() && !is_at_search_clause(arguments))) {
                test.number = arguments.number({"VALUE", -0x80000000LL, 0xFFFFFFFF});
            }
            return test;
        }
    }
    return std::nullopt;
}

Result<Report> search_ram(Session& session, Arguments& arguments) {
    RamSearch& search = session.ram_search();
    const bool starts = arguments.take_keyword("start");
    const RamShape shape = starts ? ram_shape_from(session, arguments) : RamShape{};
    const bool undoes = !starts && arguments.take_keyword("undo");
    const auto test = starts || undoes ? std::nullopt : ram_test_from(arguments);
    const s64 shown = count_after_first(arguments, 0x10000);
    Result<> done = arguments.finish();
    if (done) {
        done = starts                ? search.start(session.inspector(), shape)
               : !search.has_begun() ? Error{"no search is under way; ram-search start begins one"}
               : undoes              ? search.undo()
               : test                ? search.narrow(session.inspector(), *test)
                                     : Result<>{};
    }
    return done ? candidates_report(session, starts ? 0 : shown) : Result<Report>{done.error()};
}

// Unless it is given, that of the RAM search or else of the label.
unsigned size_to_freeze(Session& session, Arguments& arguments, Location where) {
    if (!arguments.empty() && arguments.next_word() != "at") {
        return static_cast<unsigned>(arguments.number({"LENGTH", 1, 4}));
    }
    const RamSearch& search = session.ram_search();
    return search.has_begun() ? search.shape().size : usual_length(where, session.inspector());
}

Report codes_report(std::string_view what, const std::vector<Cheat>& codes) {
    std::vector<std::string> texts;
    std::ranges::transform(codes, std::back_inserter(texts), &Cheat::code);
    return {fmt::format("{} {}", what, fmt::join(texts, " ")),
            {{"codes", Json::List(texts.begin(), texts.end())}}};
}

Result<Report> freeze_variable(Session& session, Arguments& arguments) {
    const Location where = arguments.location();
    const unsigned size = size_to_freeze(session, arguments, where);
    const s64 value = arguments.take_keyword("at")
                          ? arguments.number({"VALUE", -0x80000000LL, 0xFFFFFFFF})
                          : session.inspector().peek(where, size);
    const Result<> read = arguments.finish();
    const auto codes = read ? search::freeze(session, where, size, value) : read.error();
    if (!codes) {
        return codes.error();
    }
    return codes_report(
        fmt::format("{} is held at {} by", session.inspector().describe(where), value), *codes);
}

Result<Report> unfreeze_variable(Session& session, Arguments& arguments) {
    const Location where = arguments.location();
    const unsigned size = size_to_freeze(session, arguments, where);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (!search::is_frozen(session, where, size)) {
        return Error{fmt::format("{} is not frozen", session.inspector().describe(where))};
    }
    return codes_report("Removed", search::unfreeze(session, where, size));
}

constexpr std::array search_commands{
    Command{.name = "find",
            .usage = "bytes|text|relative|pointers WHAT [in MEMORY] [first N]",
            .summary = "Search the memories for bytes, text or pointers",
            .details = "bytes     pairs of hex digits, with ? for any digit: 4E B9 00 ?? ?0\n"
                       "text      ASCII in any letter case, stored in bytes or words\n"
                       "relative  text in an unknown alphabet that keeps the letters' order\n"
                       "pointers  what refers to ADDR, or to any of ADDR LENGTH\n"
                       "MEMORY is rom, ram, sram, z80, vram, cram or vsram; without it, all.",
            .run = find_in_memory},
    Command{.name = "ram-search",
            .alias = "rs",
            .usage = "[start|changed|same|less|greater|equal|not|by|undo] [VALUE] [first N]",
            .summary = "Find a variable by how it changes; alone, list the candidates",
            .details = "start [byte|word|long] [signed] [in ram|z80|sram] makes every place a\n"
                       "candidate. Each other step keeps those that fit:\n"
                       "changed, same     against the value at the last step\n"
                       "less, greater     against that, or against VALUE\n"
                       "equal, not VALUE  against VALUE\n"
                       "by VALUE          it has risen by VALUE, or fallen if that is negative",
            .run = search_ram},
    Command{.name = "freeze",
            .usage = "ADDR [LENGTH] [at VALUE]",
            .summary = "Hold a variable at its value, or at another, and show the cheat codes",
            .details = "LENGTH is 1, 2 or 4; without it, the size of the RAM search or the label.",
            .run = freeze_variable},
    Command{.name = "unfreeze",
            .usage = "ADDR [LENGTH]",
            .summary = "Remove the cheats that hold a variable",
            .run = unfreeze_variable},
};

}  // namespace

Family search_family() {
    return {"Searching", search_commands};
}

}  // namespace scarab::debugger::commands

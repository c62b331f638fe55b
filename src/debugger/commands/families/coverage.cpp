#include <fmt/core.h>

#include <algorithm>

#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/coverage/code_data_log.hpp"
#include "debugger/coverage/exports.hpp"
#include "debugger/digging/exports.hpp"

namespace scarab::debugger::commands {

namespace {

Result<Report> with_log_up_to_date(Session& session, Arguments& arguments,
                                   std::function<Result<Report>()> answer) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Replaying for the code/data log",
                   [&session, answer = std::move(answer)](Past& past) {
                       session.code_data_log().catch_up(past);
                       return answer();
                   });
}

Report coverage_report(CodeDataLog& log) {
    const coverage::Survey& survey = log.survey();
    Report report{fmt::format("After {} of play, of {}:\n", counted(log.frames_seen(), "frame"),
                              counted(survey.size(), "byte"))};
    Json::Members totals;
    for (const coverage::Use use : coverage::all_uses) {
        const u32 total = survey.total_of(use);
        report.text += fmt::format("  {:<8}{:>9}{:>7.1f}%  {}\n", use_word(use), total,
                                   100.0 * total / survey.size(), use_phrase(use));
        totals.emplace_back(use_word(use), total);
    }
    report.text += survey.has_checksum ? "A checksum's reads are not counted.\n" : "";
    if (log.frames_dropped() > 0) {
        report.text += fmt::format("{} that had been rewound or left were dropped unseen.\n",
                                   counted(log.frames_dropped(), "frame"));
    }
    report.json = {{"frames", log.frames_seen()},
                   {"dropped", log.frames_dropped()},
                   {"size", survey.size()},
                   {"bytes", totals},
                   {"checksum", survey.has_checksum},
                   {"file", null_if_empty(log.file().value_or("").string())}};
    return report;
}

Result<Report> show_coverage(Session& session, Arguments& arguments) {
    return with_log_up_to_date(session, arguments,
                               [&session] { return coverage_report(session.code_data_log()); });
}

Report rom_ranges_report(Session& session, coverage::Use use, u32 shortest, std::size_t shown) {
    const Inspector inspector = session.inspector();
    const auto ranges = session.code_data_log().survey().longest(use, shortest, SIZE_MAX);
    Rows rows;
    Json::List list;
    for (const coverage::UsedRange& range :
         std::span{ranges}.first(std::min(shown, ranges.size()))) {
        const auto where = place_of_rom_offset(inspector.machine(), range.offset);
        const std::string label = where ? inspector.label_of(*where) : "";
        const std::string text =
            coverage::text_within(rom_bytes_at(inspector.machine(), range.offset, range.length));
        rows.push_back({fmt::format("${:06X}-${:06X}", range.offset, range.end() - 1),
                        counted(range.length, "byte"), label,
                        text.empty() ? "" : '"' + text + '"'});
        list.emplace_back(Json::Members{{"offset", range.offset},
                                        {"length", range.length},
                                        {"address", where ? Json(where->address) : Json{}},
                                        {"label", null_if_empty(label)},
                                        {"text", null_if_empty(text)}});
    }
    return {fmt::format("{}{} of {} or more: {}{}.", in_columns(rows),
                        counted(std::ssize(ranges), "range"), counted(shortest, "byte"),
                        use_phrase(use), shown < ranges.size() ? "; \"first N\" shows more" : ""),
            {{"use", use_word(use)}, {"count", ranges.size()}, {"ranges", list}}};
}

Result<Report> list_rom_ranges(Session& session, Arguments& arguments) {
    constexpr s64 usual_shortest = 32;
    constexpr s64 usual_shown = 20;
    const auto* const named = std::ranges::find_if(coverage::all_uses, [&](coverage::Use use) {
        return arguments.take_keyword(use_word(use));
    });
    const coverage::Use use = named != coverage::all_uses.end() ? *named : coverage::Use::Unused;
    const s64 shortest =
        arguments.take_keyword("least") ? arguments.number({"LENGTH"}) : usual_shortest;
    const s64 shown = arguments.take_keyword("first") ? arguments.number({"N", 0}) : usual_shown;
    return with_log_up_to_date(session, arguments, [=, &session] {
        return rom_ranges_report(session, use, static_cast<u32>(shortest), shown);
    });
}

Result<Report> export_report(const Session& session, const std::filesystem::path& file,
                             std::span<const u8> contents) {
    if (const Result<> saved = digging::export_bytes(session, contents, file); !saved) {
        return saved.error();
    }
    return Report{fmt::format("Saved {}.", file.string()), {{"file", file.string()}}};
}

Result<Report> save_coverage(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file();
    const auto tool = arguments.take_keyword("ghidra") ? std::optional{coverage::OtherTool::Ghidra}
                      : arguments.take_keyword("ida")  ? std::optional{coverage::OtherTool::Ida}
                                                       : std::nullopt;
    return with_log_up_to_date(session, arguments, [=, &session] {
        return tool ? export_report(session, file, bytes_of(script_for(*tool, session)))
                    : export_report(session, file, session.code_data_log().contents());
    });
}

Result<Report> merge_coverage(Session& session, Arguments& arguments) {
    const std::filesystem::path file = arguments.file(FileAccess::Read);
    const Result<> read = arguments.finish();
    const Result<> merged = read ? session.code_data_log().merge(file) : read;
    return merged ? show_coverage(session, arguments) : merged.error();
}

Result<Report> save_assembly(Session& session, Arguments& arguments) {
    const Location start = arguments.location();
    const auto length =
        static_cast<u32>(arguments.number({"LENGTH", 1, coverage::longest_assembly}));
    const std::filesystem::path file = arguments.file();
    const bool as_code = arguments.take_keyword("code");
    return with_log_up_to_date(session, arguments, [=, &session] {
        const auto text = coverage::assembly_of(session, start, length, as_code);
        return text ? export_report(session, file, bytes_of(*text)) : text.error();
    });
}

constexpr std::array coverage_commands{
    Command{.name = "coverage",
            .summary = "Bring the code/data log up to date, and show how much of the ROM was used",
            .details = "It replays the play that it has not seen, and adds up over runs.",
            .run = show_coverage},
    Command{
        .name = "rom-ranges",
        .usage = "[unused|code|data|video|z80|padding|header] [least LENGTH] [first N]",
        .summary = "List the longest ranges of the ROM that were never touched, or of another use",
        .details = "They are offsets in the ROM, and at least 32 bytes long unless told.",
        .run = list_rom_ranges},
    Command{.name = "save-coverage",
            .usage = "FILE [ghidra|ida]",
            .summary = "Save the code/data log, or a script with its ranges and the labels",
            .run = save_coverage},
    Command{.name = "merge-coverage",
            .usage = "FILE",
            .summary = "Add a saved code/data log of the same ROM to this one",
            .run = merge_coverage},
    Command{.name = "save-assembly",
            .usage = "ADDR LENGTH FILE [code]",
            .summary = "Save a range as source that assembles to the same bytes",
            .details = "With code, what the game never touched is taken for instructions too.",
            .run = save_assembly},
};

}  // namespace

Family coverage_family() {
    return {"The code/data log", coverage_commands};
}

}  // namespace scarab::debugger::commands

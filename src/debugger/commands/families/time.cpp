#include <fmt/core.h>

#include <algorithm>

#include "debugger/commands/answer_report.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/timing/beam_events.hpp"
#include "debugger/timing/flame.hpp"
#include "debugger/timing/speedscope.hpp"

namespace scarab::debugger::commands {

namespace {

using timing::BeamEvent;
using timing::FrameRange;
using timing::grouped;
using timing::percentage;

constexpr s64 usual_timed_frames = 60;
constexpr Limits timed_frames{"FRAMES", 1, 100'000};
constexpr std::size_t usual_listed_routines = 20;
constexpr std::size_t most_timed_lines = 200;

// Right-aligned but for the last, which is text.
std::string figures_table(const Rows& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const auto& row : std::span{rows}.first(std::min(rows.size(), most_timed_lines + 1))) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            text += std::string(widths[column] - row[column].size(), ' ') + row[column] + "  ";
        }
        text += row.back() + '\n';
    }
    if (rows.size() > most_timed_lines + 1) {
        text += fmt::format("and {} more\n", rows.size() - most_timed_lines - 1);
    }
    return text;
}

s64 take_played_frame(const Session& session, Arguments& arguments, std::string_view name) {
    const FrameRange ended = timing::ended_frames(session);
    const s64 frame = arguments.number({name, 0});
    if (frame < ended.first || frame > ended.last + 1) {
        arguments.fail(Error{fmt::format("frame {} has not been played: the timeline has {} to {}",
                                         frame, ended.first, ended.last + 1)});
    }
    return frame;
}

bool is_at_keyword(const Arguments& arguments) {
    const std::string word = arguments.next_word();
    const auto is_word = [&](std::string_view keyword) { return word == keyword; };
    return std::ranges::any_of(std::array{"", "from", "m68k", "z80", "top", "save", "only"},
                               is_word);
}

// Reads "[FRAMES] [from FIRST]".
FrameRange take_timed_stretch(const Session& session, Arguments& arguments) {
    const s64 oldest = timing::ended_frames(session).first;
    const s64 played = session.player().frames_played() - oldest;
    const bool is_counted = !is_at_keyword(arguments);
    s64 count = is_counted ? arguments.number(timed_frames) : usual_timed_frames;
    s64 first = oldest + std::max<s64>(played - count, 0);
    if (arguments.take_keyword("from")) {
        first = take_played_frame(session, arguments, "FIRST");
    } else if (!is_counted && played > 0) {
        count = std::min(count, played);
    }
    return {first, first + count - 1};
}

// Reads "[FRAME]".
FrameRange take_timed_frame(const Session& session, Arguments& arguments) {
    const s64 frame =
        is_at_keyword(arguments)
            ? timing::frame_in_hand(session).value_or(timing::ended_frames(session).first)
            : take_played_frame(session, arguments, "FRAME");
    return {frame, frame};
}

std::string stretch_title(const Session& session, FrameRange frames) {
    const s64 unplayed =
        frames.last - std::max(timing::ended_frames(session).last, frames.first - 1);
    const std::string title = frames.count() == 1
                                  ? fmt::format("Frame {}", frames.first)
                                  : fmt::format("Frames {} to {}", frames.first, frames.last);
    return unplayed <= 0 ? title : fmt::format("{} ({} played ahead on a copy)", title, unplayed);
}

void add_budget_json(Json::Members& members, const timing::Budget& budget) {
    members.emplace_back("cycles", budget.total());
    for (const timing::Use use : timing::all_uses) {
        members.emplace_back(timing::use_word(use), budget[use]);
    }
}

Json::Members routine_json(timing::Routine routine, const std::string& name) {
    const bool is_code = routine.kind == timing::Routine::Kind::Code;
    return {{"name", name}, {"address", is_code ? Json{routine.address} : Json{}}};
}

Json routine_cost_json(const timing::RoutineCost& cost, Processor cpu, const Inspector& inspector) {
    Json::List callers;
    for (const auto& [routine, calls, total] : cost.callers) {
        Json::Members caller = routine_json(routine, routine_name(routine, cpu, inspector));
        caller.insert(caller.end(), {{"calls", calls}, {"total", total}});
        callers.emplace_back(caller);
    }
    Json::Members members = routine_json(cost.routine, routine_name(cost.routine, cpu, inspector));
    members.insert(members.end(), {{"calls", cost.calls},
                                   {"self", cost.self()},
                                   {"total", cost.total},
                                   {"dma", cost.own[timing::Use::Dma]},
                                   {"bus", cost.own[timing::Use::Bus]},
                                   {"waiting", cost.own[timing::Use::Waiting]},
                                   {"callers", callers}});
    return members;
}

std::string routines_text(std::span<const timing::RoutineCost> routines, s64 cycles, Processor cpu,
                          const Inspector& inspector) {
    const auto unless_zero = [](s64 number) { return number == 0 ? "" : grouped(number); };
    Rows rows{{"self", "", "total", "", "calls", "DMA", "waiting", "routine"}};
    for (const timing::RoutineCost& cost : routines) {
        rows.push_back({grouped(cost.self()), percentage(cost.self(), cycles), grouped(cost.total),
                        percentage(cost.total, cycles), grouped(cost.calls),
                        unless_zero(cost.own[timing::Use::Dma]),
                        unless_zero(cost.own[timing::Use::Waiting]),
                        routine_name(cost.routine, cpu, inspector)});
    }
    return figures_table(rows);
}

// Of a stretch, as its frames come.
struct ProfileTally {
    timing::ProfileSum sum;
    std::vector<std::pair<s64, timing::Budget>> frames;

    void add(const timing::FrameProfile& frame) {
        sum.add(frame);
        frames.emplace_back(frame.frame, frame.budget);
    }
};

Report profile_report(const Session& session, const Past& past, const timing::Profiler& profiler,
                      FrameRange frames, const ProfileTally& tally, std::size_t top) {
    const Processor cpu = profiler.cpu();
    const timing::Budget& budget = tally.sum.budget();
    Json::List frame_list;
    s64 lag_frames = 0;
    std::pair<s64, s64> busiest{-1, 0};
    for (const auto& [frame, cycles] : tally.frames) {
        const bool lagged = timing::has_lagged(past.timeline(), frame);
        lag_frames += lagged ? 1 : 0;
        busiest = std::max(busiest, {cycles.total() - cycles[timing::Use::Waiting], frame});
        Json::Members members{{"frame", frame}, {"lag", lagged}};
        add_budget_json(members, cycles);
        frame_list.emplace_back(members);
    }
    std::string text =
        fmt::format("{}: {} cycles of the {}, {}\n", stretch_title(session, frames),
                    grouped(budget.total()), processor_name(cpu), counted(lag_frames, "lag frame"));
    for (const timing::Use use : timing::all_uses) {
        text +=
            fmt::format("{} {}{}", timing::use_title(use), percentage(budget[use], budget.total()),
                        use == timing::all_uses.back() ? "\n" : ", ");
    }
    if (frames.count() > 1) {
        text += fmt::format("Frame {} was the busiest, with {} cycles\n", busiest.second,
                            grouped(busiest.first));
    }

    const std::vector<timing::RoutineCost> routines = tally.sum.routines(profiler.tree());
    const std::size_t listed = std::min(top, routines.size());
    text += '\n' + routines_text(std::span{routines}.first(listed), budget.total(), cpu,
                                 session.inspector());
    if (listed < routines.size()) {
        text += fmt::format("and {} more\n", routines.size() - listed);
    }
    Json::List routine_list;
    for (const timing::RoutineCost& cost : routines) {
        routine_list.push_back(routine_cost_json(cost, cpu, session.inspector()));
    }
    Json::Members json{{"cpu", cpu_word(cpu)},
                       {"first_frame", frames.first},
                       {"last_frame", frames.last},
                       {"lag_frames", lag_frames}};
    add_budget_json(json, budget);
    json.insert(json.end(), {{"routines", routine_list}, {"frames", frame_list}});
    return {text, json};
}

Result<Report> show_profile(Session& session, Arguments& arguments) {
    const FrameRange frames = take_timed_stretch(session, arguments);
    const Processor cpu = arguments.processor_or(session.cpu());
    const std::size_t top = arguments.take_keyword("top")
                                ? arguments.number({"N", 1, most_timed_lines})
                                : usual_listed_routines;
    const auto path =
        arguments.take_keyword("save") ? std::optional{arguments.file()} : std::nullopt;
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (path && frames.count() > timing::most_exported_frames) {
        return Error{fmt::format("at most {} frames can be saved", timing::most_exported_frames)};
    }
    return inquire(session, "Profiling", [=, &session](Past& past) -> Result<Report> {
        timing::Profiler profiler{cpu, path ? timing::Detail::Slices : timing::Detail::Sums};
        ProfileTally tally;
        const auto keep = [&](const timing::FrameProfile& frame) { tally.add(frame); };
        if (!path) {
            profiler.record(past, frames, keep, {.looks_ahead = true});
            return profile_report(session, past, profiler, frames, tally, top);
        }
        Result<OutputFile> file = session.create_file(*path);
        const Result<> saved =
            file ? save_speedscope(past, profiler, frames, *file, keep) : file.error();
        if (!saved) {
            return saved.error();
        }
        Report report = profile_report(session, past, profiler, frames, tally, top);
        report.text += fmt::format("\nSaved {} for speedscope", path->string());
        report.json.emplace_back("file", path->string());
        return report;
    });
}

Result<Report> show_flame(Session& session, Arguments& arguments) {
    const FrameRange frames = take_timed_frame(session, arguments);
    const Processor cpu = arguments.processor_or(session.cpu());
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Profiling", [=, &session](Past& past) {
        constexpr s64 smallest_share = 500;
        timing::Profiler profiler{cpu, timing::Detail::Slices};
        timing::FrameProfile frame;
        profiler.record(past, frames, [&](timing::FrameProfile kept) { frame = std::move(kept); },
                        {.looks_ahead = true});
        const s64 cycles = frame.budget.total();
        Rows rows{{"start", "cycles", "routine"}};
        Json::List spans;
        for (const timing::Span& span : spans_of(frame, profiler.tree())) {
            const std::string name = span_name(span, profiler.tree(), cpu, session.inspector());
            const s64 length = span.end - span.start;
            if (length * smallest_share >= cycles) {
                rows.push_back({grouped(span.start - frame.start), grouped(length),
                                std::string(std::size_t{2} * span.depth, ' ') + name});
            }
            Json::Members members = routine_json(
                span.is_pause() ? timing::Routine{} : profiler.tree()[span.node].routine, name);
            members.insert(members.end(), {{"use", timing::use_word(span.use)},
                                           {"depth", span.depth},
                                           {"start", span.start - frame.start},
                                           {"cycles", length}});
            spans.emplace_back(members);
        }
        return Report{fmt::format("{}: {} cycles of the {}\n{}", stretch_title(session, frames),
                                  grouped(cycles), processor_name(cpu), figures_table(rows)),
                      {{"cpu", cpu_word(cpu)},
                       {"frame", frames.first},
                       {"cycles", cycles},
                       {"spans", spans}}};
    });
}

Json::Members dma_load_json(const timing::DmaLoad& load) {
    return {{"bytes", load.bytes},
            {"late_bytes", load.late_bytes},
            {"slots", load.slots},
            {"capacity", load.capacity}};
}

Json beam_event_json(const Session& session, const timing::FrameEvents& frame,
                     const BeamEvent& event) {
    const Inspector inspector = session.inspector();
    const auto& cause = event.cause;
    const timing::BeamDot dot = frame.dot_at(event.start);
    Json::Members members{
        {"kind", timing::kind_word(event.kind)},
        {"line", dot.line},
        {"dot", dot.dot},
        {"cycle", event.start / ticks_per_m68k_cycle},
        {"cycles", (event.end - event.start) / ticks_per_m68k_cycle},
        {"cpu", cause ? Json{cpu_word(cause->cpu)} : Json{}},
        {"pc", cause ? Json{cause->pc} : Json{}},
        {"label", cause ? null_if_empty(inspector.label_of(cause->where())) : Json{}},
        {"text", event_text(event, inspector)}};
    if (event.kind == BeamEvent::Kind::Interrupt) {
        members.emplace_back("vector", event.value);
    } else if (event.kind == BeamEvent::Kind::Register) {
        members.insert(members.end(), {{"register", event.target.address}, {"value", event.value}});
    } else if (event.kind == BeamEvent::Kind::Dma) {
        const DmaRun::Kind kind = event.dma_kind == vdp::DmaKind::Fill   ? DmaRun::Kind::Fill
                                  : event.dma_kind == vdp::DmaKind::Copy ? DmaRun::Kind::Copy
                                                                         : DmaRun::Kind::Transfer;
        members.emplace_back("dma",
                             dma_json(session, {kind, event.source, event.target, event.value}));
    } else if (event.kind != BeamEvent::Kind::BusRequest) {
        members.insert(members.end(),
                       {{"target", place_json(session, event.target)}, {"value", event.value}});
    }
    return members;
}

// A run of writes to one memory from one routine takes one line.
std::string beam_events_text(const timing::FrameEvents& frame, const Inspector& inspector) {
    const auto routine_of = [&](const BeamEvent& event) {
        const Label* holder = inspector.symbols().holder_of(event.cause->where());
        return holder != nullptr ? holder->where.address : event.cause->pc;
    };
    Rows rows{{"line", "dot", "event"}};
    for (auto event = frame.events.begin(); event != frame.events.end();) {
        const bool is_write =
            event->kind >= BeamEvent::Kind::Vram && event->kind <= BeamEvent::Kind::Vsram;
        const auto next = std::find_if(event + 1, frame.events.end(), [&](const BeamEvent& later) {
            return !is_write || later.kind != event->kind ||
                   routine_of(later) != routine_of(*event);
        });
        std::string text = event_text(*event, inspector);
        if (next - event > 1) {
            text += fmt::format(" and {} more until line {}", next - event - 1,
                                frame.dot_at(next[-1].start).line);
        }
        if (event->cause) {
            text += ", at " + inspector.describe(event->cause->where());
        }
        const timing::BeamDot dot = frame.dot_at(event->start);
        rows.push_back({std::to_string(dot.line), std::to_string(dot.dot), text});
        event = next;
    }
    return rows.size() > 1 ? figures_table(rows) : "No events\n";
}

// Reads "[only KIND...]". Empty stands for all.
std::vector<BeamEvent::Kind> take_beam_kinds(Arguments& arguments) {
    std::vector<BeamEvent::Kind> kinds;
    for (bool more = arguments.take_keyword("only"); more; more = !arguments.empty()) {
        const auto* kind = std::ranges::find_if(timing::all_beam_kinds, [&](BeamEvent::Kind one) {
            return arguments.take_keyword(timing::kind_word(one));
        });
        if (kind == timing::all_beam_kinds.end()) {
            arguments.fail(
                Error{"a KIND is interrupt, vdp-register, vram, cram, vsram, dma or busreq"});
        } else {
            kinds.push_back(*kind);
        }
    }
    return kinds;
}

Result<Report> show_beam_events(Session& session, Arguments& arguments) {
    const FrameRange frames = take_timed_frame(session, arguments);
    const std::vector<BeamEvent::Kind> kinds = take_beam_kinds(arguments);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Replaying the frame", [=, &session](Past& past) {
        timing::FrameEvents frame;
        timing::record_events(past, frames,
                              [&](timing::FrameEvents kept) { frame = std::move(kept); },
                              {.looks_ahead = true});
        std::erase_if(frame.events, [&](const BeamEvent& event) {
            return !kinds.empty() && std::ranges::find(kinds, event.kind) == kinds.end();
        });
        Json::List events;
        for (const BeamEvent& event : frame.events) {
            events.push_back(beam_event_json(session, frame, event));
        }
        return Report{
            fmt::format("{}\n{}DMA: {}", stretch_title(session, frames),
                        beam_events_text(frame, session.inspector()), load_text(frame.dma)),
            {{"frame", frames.first},
             {"lines", frame.lines},
             {"width", frame.width},
             {"height", frame.height},
             {"dma", dma_load_json(frame.dma)},
             {"events", events}}};
    });
}

Result<Report> show_dma_load(Session& session, Arguments& arguments) {
    const FrameRange frames = take_timed_stretch(session, arguments);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Adding up DMA", [=, &session](Past& past) {
        Rows rows{{"frame", "bytes", "of vblank", "in the picture", ""}};
        Json::List list;
        const auto keep = [&](const timing::FrameEvents& frame) {
            const timing::DmaLoad& load = frame.dma;
            rows.push_back({std::to_string(frame.frame), grouped(load.bytes),
                            percentage(load.slots, load.capacity), grouped(load.late_bytes),
                            load.slots > load.capacity ? "over" : ""});
            Json::Members members = dma_load_json(load);
            members.insert(members.begin(), {"frame", frame.frame});
            list.emplace_back(members);
        };
        timing::record_events(past, frames, keep, {.looks_ahead = true});
        return Report{stretch_title(session, frames) + '\n' + figures_table(rows),
                      {{"frames", list}}};
    });
}

constexpr std::array time_commands{
    Command{.name = "profile",
            .usage = "[FRAMES] [from FIRST] [m68k|z80] [top N] [save FILE]",
            .summary = "Show where the cycles went, by routine",
            .details = "In the last 60 frames, or FRAMES, or as many from frame FIRST. Frames that "
                       "have not been played yet are played on a copy; the game does not move. It "
                       "lists the dearest 20 routines, or N. FILE is for speedscope.",
            .run = show_profile},
    Command{.name = "flame",
            .usage = "[FRAME] [m68k|z80]",
            .summary = "Show the calls of one frame in order of time",
            .details = "By default the frame under way, or else the last. The text leaves out "
                       "what takes less than 0.2% of it.",
            .run = show_flame},
    Command{.name = "events",
            .usage = "[FRAME] [only KIND...]",
            .summary = "List a frame's interrupts, VDP writes, DMA and bus requests at their dots",
            .details = "By default the frame under way, or else the last. A KIND is interrupt, "
                       "vdp-register, vram, cram, vsram, dma or busreq.",
            .run = show_beam_events},
    Command{.name = "dma-load",
            .usage = "[FRAMES] [from FIRST]",
            .summary = "Set each frame's DMA against what vertical blank can carry",
            .details = "It chooses its frames as profile does.",
            .run = show_dma_load},
};

}  // namespace

Family time_family() {
    return {"Time", time_commands};
}

}  // namespace scarab::debugger::commands

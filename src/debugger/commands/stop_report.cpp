#include "debugger/commands/stop_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/variable_report.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

std::vector<int> breakpoints_hit(const Stop& stop) {
    std::vector<int> ids;
    for (const Hit& hit : stop.hits) {
        if (std::ranges::find(ids, hit.breakpoint) == ids.end()) {
            ids.push_back(hit.breakpoint);
        }
    }
    return ids;
}

// Of a breakpoint, the details tell.
std::string_view cause_of(const Stop& stop) {
    switch (stop.reason) {
        case Stop::Reason::Pause: return "Paused";
        case Stop::Reason::Halt: return "Halted";
        case Stop::Reason::Locked: return "Locked up";
        case Stop::Reason::Waiting: return "Still waiting";
        default: return "Stopped";
    }
}

std::string stop_heading(const Session& session, const Stop& stop, Location where) {
    const Inspector inspector = session.inspector();
    const std::string label = inspector.label_of(where);
    const std::string activity = inspector.activity(stop.cpu);
    return fmt::format("{} at {}{} in frame {}, scanline {}{}\n", cause_of(stop),
                       stop.cpu == Processor::Z80 && !label.empty() ? "the Z80's " : "",
                       label.empty() ? address_text(where) : label, stop.frame,
                       inspector.beam().line, activity.empty() ? "" : " (" + activity + ')');
}

std::string quoted_source(const SourceMap& sources, SourcePosition position) {
    const auto lines = sources.lines_of(position.file);
    const auto index = static_cast<std::size_t>(position.line) - 1;
    return lines && index < lines->size() ? std::string{trimmed((*lines)[index])} : "";
}

// The source line over the instruction that it made.
std::string next_instruction_text(const Session& session, Location where, const Line& line) {
    const SourceMap& sources = session.symbols().sources();
    Rows rows;
    if (line.source) {
        rows.push_back(
            {"  " + sources.text_of(*line.source), quoted_source(sources, *line.source)});
    }
    rows.push_back({"> " + address_text(where), instruction_text(session, where.space, line)});
    return in_columns(rows);
}

}  // namespace

Report stop_report(const Session& session) {
    const Stop& stop = session.last_stop();
    const Inspector inspector = session.inspector();
    const Location where{space_of(stop.cpu), stop.pc};
    const Line line = inspector.disassemble(stop.cpu, stop.pc);
    const std::vector<int> ids = breakpoints_hit(stop);

    Report report{stop_heading(session, stop, where),
                  {{"reason", reason_name(stop.reason)},
                   {"pc", stop.pc},
                   {"label", null_if_empty(inspector.label_of(where))},
                   {"frame", stop.frame},
                   {"line", inspector.beam().line},
                   {"cpu", cpu_word(stop.cpu)},
                   {"activity", null_if_empty(inspector.activity(stop.cpu))},
                   {"source", null_if_empty(source_text(session, where))},
                   {"hits", Json::List(ids.begin(), ids.end())},
                   {"details", Json::List(stop.details.begin(), stop.details.end())},
                   {"instruction", instruction_json(session, where.space, line)}}};
    for (const std::string& detail : stop.details) {
        report.text += fmt::format("  {}\n", detail);
    }
    const Report displays = display_report(session);
    report.text += next_instruction_text(session, where, line) + displays.text;
    report.json.insert(report.json.end(), displays.json.begin(), displays.json.end());
    return report;
}

Report restart_report(const Session& session) {
    return session.running() ? Report{.then = Report::Then::Run} : stop_report(session);
}

Report display_report(const Session& session) {
    std::string text;
    Json::List displays;
    for (const std::string& expression : session.watches()) {
        const auto value = examine(session, expression);
        text += fmt::format("  {}: {} = {}\n", displays.size() + 1, printable(expression),
                            value ? value->text : "? (" + value.error().message + ')');
        displays.emplace_back(Json::Members{{"expression", expression},
                                            {"value", value ? value_json(*value) : Json{}},
                                            {"text", value ? Json{value->text} : Json{}}});
    }
    return {text, {{"displays", displays}}};
}

}  // namespace scarab::debugger::commands

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/warning_report.hpp"
#include "debugger/commands/wording.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr std::array access_triggers{Trigger::Read, Trigger::Write, Trigger::Change};

const Breakpoint* breakpoint_numbered(const Session& session, s64 id) {
    const auto all = session.breakpoints();
    const auto found = std::ranges::find(all, id, &Breakpoint::id);
    return found == all.end() ? nullptr : &*found;
}

std::string_view noun_for(Trigger trigger) {
    if (trigger == Trigger::Catch) {
        return "Catch";
    }
    return trigger == Trigger::Execute ? "Breakpoint" : "Watchpoint";
}

// Such as "write of 4 bytes at $FFFFFC <stack>".
std::string subject_of(const Session& session, const Breakpoint& breakpoint) {
    const BreakpointSpec& spec = breakpoint.spec;
    if (!breakpoint.location) {
        return spec.where;
    }
    const std::string place = session.inspector().describe(*breakpoint.location);
    if (spec.trigger != Trigger::Execute) {
        return fmt::format("{} of {} at {}", trigger_name(spec.trigger),
                           counted(breakpoint.length, "byte"), place);
    }
    const std::string source = source_text(session, *breakpoint.location);
    return source.empty() ? place : fmt::format("{}, {}", place, source);
}

std::string breakpoint_text(const Session& session, const Breakpoint& breakpoint) {
    const BreakpointSpec& spec = breakpoint.spec;
    std::string text = subject_of(session, breakpoint);
    if (!spec.condition.empty()) {
        text += ", if " + spec.condition;
    }
    if (spec.from_hit > 1) {
        text += ", after " + counted(spec.from_hit - 1, "hit");
    }
    if (!spec.message.empty()) {
        text += fmt::format(", log \"{}\"", spec.message);
    }
    return printable(breakpoint.problem.empty() ? text
                                                : fmt::format("{} ({})", text, breakpoint.problem));
}

// Where a new breakpoint may well miss what was meant; or empty.
std::string caution_about(const Session& session, const Breakpoint& breakpoint) {
    const SourceMap& sources = session.symbols().sources();
    const std::string_view where = breakpoint.spec.where;
    const std::size_t colon = where.rfind(':');
    const auto line = whole_number<int>(where.substr(colon + 1));
    if (breakpoint.spec.trigger != Trigger::Execute || !line || sources.files().empty()) {
        return {};
    }
    if (colon == std::string_view::npos) {
        return "\nThat is an address; for a line of source, write FILE:LINE.";
    }
    const auto places = sources.locate_all(where.substr(0, colon), *line);
    if (!places || places->starts.size() == 1) {
        return {};
    }
    constexpr std::size_t most_shown = 8;
    std::vector<std::string> others;
    for (std::size_t index = 1; index < places->starts.size() && index <= most_shown; ++index) {
        others.push_back(session.inspector().describe(places->starts[index]));
    }
    return fmt::format("\nIt does not stop at the line's other code: {}{}.",
                       fmt::join(others, ", "),
                       places->starts.size() > most_shown + 1 ? " and more" : "");
}

Json::Members breakpoint_json(const Session& session, const Breakpoint& breakpoint) {
    const BreakpointSpec& spec = breakpoint.spec;
    Json::Members json{{"id", breakpoint.id},
                       {"trigger", trigger_name(spec.trigger)},
                       {"where", spec.where},
                       {"condition", null_if_empty(spec.condition)},
                       {"after", spec.from_hit - 1},
                       {"message", null_if_empty(spec.message)},
                       {"enabled", spec.enabled},
                       {"hits", breakpoint.hits},
                       {"problem", null_if_empty(breakpoint.problem)}};
    if (breakpoint.location) {
        const Json::Members place = place_json(session, *breakpoint.location);
        json.insert(json.end(), place.begin(), place.end());
        json.emplace_back("length", breakpoint.length);
    }
    return json;
}

bool at_clause_or_end(const Arguments& arguments) {
    const std::string word = arguments.next_word();
    return word.empty() || word == "if" || word == "after" || word == "log";
}

// Reads the clauses that all three kinds share. A repeated one is left over, and so is a mistake.
Result<Report> add_with_clauses(Session& session, Arguments& arguments, BreakpointSpec spec) {
    for (bool counts = false;;) {
        if (spec.condition.empty() && arguments.take_keyword("if")) {
            spec.condition = arguments.expression("EXPR");
        } else if (!counts && arguments.take_keyword("after")) {
            spec.from_hit = arguments.number({"N", 0}) + 1;
            counts = true;
        } else if (spec.message.empty() && arguments.take_keyword("log")) {
            spec.message = symbol_words::displayable(arguments.word("\"TEXT\""));
        } else {
            break;
        }
    }
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    spec.cpu = session.cpu();
    spec.kept = !arguments.is_from_script();
    const auto id = session.add_breakpoint(spec);
    if (!id) {
        return id.error();
    }
    const Breakpoint& added = *breakpoint_numbered(session, *id);
    return Report{fmt::format("{} {}: {}{}", noun_for(spec.trigger), *id,
                              breakpoint_text(session, added), caution_about(session, added)),
                  breakpoint_json(session, added)};
}

Result<Report> add_break(Session& session, Arguments& arguments) {
    BreakpointSpec spec;
    spec.where = arguments.address();
    return add_with_clauses(session, arguments, spec);
}

std::optional<Trigger> take_access(Arguments& arguments) {
    for (const Trigger trigger : access_triggers) {
        if (arguments.take_keyword(trigger_name(trigger))) {
            return trigger;
        }
    }
    return std::nullopt;
}

Result<Report> add_watch(Session& session, Arguments& arguments) {
    BreakpointSpec spec;
    spec.where = arguments.address();
    auto access = take_access(arguments);
    if (!at_clause_or_end(arguments)) {
        spec.length = static_cast<u32>(arguments.number({"LENGTH", 1, 0x1000000}));
    }
    spec.trigger = access ? *access : take_access(arguments).value_or(Trigger::Write);
    return add_with_clauses(session, arguments, spec);
}

Result<Report> add_catch(Session& session, Arguments& arguments) {
    BreakpointSpec spec;
    spec.trigger = Trigger::Catch;
    spec.where = to_lower(arguments.word("EVENT"));
    if (!at_clause_or_end(arguments)) {
        const bool is_name = spec.where == "warning";
        spec.where +=
            ' ' + (is_name ? to_lower(arguments.word("WHICH")) : arguments.expression("WHICH"));
    }
    return add_with_clauses(session, arguments, spec);
}

Result<Report> list_breakpoints(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    Rows rows;
    Json::List list;
    for (const Breakpoint& breakpoint : session.breakpoints()) {
        rows.push_back({std::to_string(breakpoint.id), to_lower(noun_for(breakpoint.spec.trigger)),
                        breakpoint.spec.enabled ? "" : "disabled", counted(breakpoint.hits, "hit"),
                        breakpoint_text(session, breakpoint)});
        list.emplace_back(breakpoint_json(session, breakpoint));
    }
    return Report{rows.empty() ? "No breakpoints." : in_columns(rows), {{"breakpoints", list}}};
}

Result<Report> list_warnings(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return inquire(session, "Looking for warnings", [&session](Past& past) -> Result<Report> {
        const std::vector<Warning> warnings = warnings_in(past);
        return Report{warnings.empty() ? "No warnings." : warnings_text(session, warnings),
                      {{"warnings", warnings_json(session, warnings)}}};
    });
}

std::vector<int> take_ids(const Session& session, Arguments& arguments) {
    std::vector<int> ids;
    if (arguments.take_keyword("all")) {
        for (const Breakpoint& breakpoint : session.breakpoints()) {
            ids.push_back(breakpoint.id);
        }
        return ids;
    }
    do {
        const auto id = static_cast<int>(arguments.number({"N"}));
        if (breakpoint_numbered(session, id) == nullptr) {
            arguments.fail(Error{fmt::format("there is no breakpoint {}", id)});
        } else if (std::ranges::find(ids, id) == ids.end()) {
            ids.push_back(id);
        }
    } while (!arguments.empty());
    return ids;
}

Result<Report> change_each(Session& session, Arguments& arguments, std::string_view verb,
                           Result<> (*change)(Session&, int id)) {
    const std::vector<int> ids = take_ids(session, arguments);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    for (const int id : ids) {
        if (const auto changed = change(session, id); !changed) {
            return changed.error();
        }
    }
    return Report{
        ids.empty() ? "No breakpoints." : fmt::format("{} {}.", verb, fmt::join(ids, ", ")),
        {{"ids", Json::List(ids.begin(), ids.end())}}};
}

template <bool enabled>
Result<Report> switch_breakpoints(Session& session, Arguments& arguments) {
    return change_each(session, arguments, enabled ? "Enabled" : "Disabled",
                       [](Session& owner, int id) {
                           BreakpointSpec spec = breakpoint_numbered(owner, id)->spec;
                           spec.enabled = enabled;
                           return owner.change_breakpoint(id, spec);
                       });
}

Result<Report> delete_breakpoints(Session& session, Arguments& arguments) {
    return change_each(session, arguments, "Deleted",
                       [](Session& owner, int id) { return owner.remove_breakpoint(id); });
}

constexpr std::array breakpoint_commands{
    Command{.name = "break",
            .alias = "b",
            .usage = "ADDR|FILE:LINE [if EXPR] [after N] [log \"TEXT\"]",
            .summary = "Stop before an instruction",
            .details =
                "  if EXPR     only while EXPR is not zero\n"
                "  after N     let the first N hits pass\n"
                "  log \"TEXT\"  do not stop, but log TEXT with each {EXPR} in hex and each\n"
                "              {EXPR:d} in decimal\n"
                "  break main.s:120 if d0.w > 3\n"
                "  break add_score log \"{d0:d} points\"",
            .run = add_break},
    Command{.name = "watch",
            .alias = "w",
            .usage = "ADDR [LENGTH] [read|write|change] [if EXPR] [after N] [log \"TEXT\"]",
            .summary = "Stop after an access to memory; a write by default",
            .details =
                "LENGTH is that of a C or small labelled variable, or 1. The clauses are those of\n"
                "break, and may also use address, value and old.\n"
                "  watch sp 4\n"
                "  watch vram:$C000 $1000 change if value == 0",
            .run = add_watch},
    Command{.name = "catch",
            .usage = "EVENT [WHICH] [if EXPR] [after N] [log \"TEXT\"]",
            .summary = "Stop at an exception, interrupt or other event",
            .details = "The clauses are those of break. The events:",
            .run = add_catch},
    Command{.name = "warnings",
            .summary = "List what the game has done that would fail on a console",
            .details = "It replays the whole past. To stop at the next one, use catch warning.",
            .run = list_warnings},
    Command{.name = "breakpoints",
            .alias = "bl",
            .summary = "List the breakpoints, watchpoints and catches",
            .run = list_breakpoints},
    Command{.name = "enable",
            .usage = "N...|all",
            .summary = "Switch breakpoints on",
            .run = switch_breakpoints<true>},
    Command{.name = "disable",
            .usage = "N...|all",
            .summary = "Switch breakpoints off, but keep them",
            .run = switch_breakpoints<false>},
    Command{.name = "delete",
            .alias = "d",
            .usage = "N...|all",
            .summary = "Remove breakpoints",
            .run = delete_breakpoints},
};

}  // namespace

Family breakpoint_family() {
    return {"Breakpoints", breakpoint_commands};
}

}  // namespace scarab::debugger::commands

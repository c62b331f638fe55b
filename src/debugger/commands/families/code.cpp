#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/inquiry.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/commands/words.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr s64 usual_line_count = 10;
constexpr Limits line_count_limits{"COUNT", 1, 10'000};

Location pc_location(const Session& session) {
    return {space_of(session.cpu()), session.inspector().pc(session.cpu())};
}

// Two columns: a breakpoint, and PC.
std::string margin(const Session& session, std::optional<Location> where, bool at_pc) {
    const Breakpoint* breakpoint = where ? session.breakpoint_at(*where) : nullptr;
    const char mark = breakpoint == nullptr ? ' ' : breakpoint->spec.enabled ? '*' : 'o';
    return {mark, at_pc ? '>' : ' '};
}

// In words for the 68000, in bytes for the Z80.
std::string machine_code_text(const Bytes& bytes, Processor cpu) {
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        text += fmt::format("{:02X}{}", bytes[i], cpu == Processor::Z80 || i % 2 == 1 ? " " : "");
    }
    return fmt::format("{:<{}}", text, cpu == Processor::Z80 ? 12 : 25);
}

Result<Report> disassemble_code(Session& session, Arguments& arguments) {
    Location where = arguments.empty() ? pc_location(session) : arguments.location();
    const s64 count = arguments.number_or(usual_line_count, line_count_limits);
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (where.space != Space::M68k && where.space != Space::Z80) {
        return Error{fmt::format("no CPU runs code from {}", address_text(where))};
    }
    const Processor cpu = processor_in(where.space);
    const Inspector inspector = session.inspector();
    Report report;
    Json::List instructions;
    while (std::ssize(instructions) < count) {
        const Line line = inspector.disassemble(cpu, where.address);
        const std::string heading =
            instructions.empty() && line.label.empty() ? inspector.label_of(where) : line.label;
        report.text += heading.empty() ? "" : heading + ":\n";
        report.text += fmt::format("{} {}  {} {}\n", margin(session, where, line.at_pc),
                                   address_text(where), machine_code_text(line.bytes, cpu),
                                   instruction_text(session, where.space, line));
        instructions.push_back(instruction_json(session, where.space, line));
        where.address = (where.address + line.instruction.size) % inspector.size_of(where.space);
    }
    report.json = {{"instructions", instructions}};
    report.continuation = fmt::format("{} {}", address_text(where), count);
    return report;
}

Result<SourcePosition> position_at(const Session& session, Location where) {
    const SourceMap& sources = session.symbols().sources();
    if (const auto position = sources.position_of(session.inspector().without_mirrors(where))) {
        return *position;
    }
    return Error{fmt::format(
        "no source line is known for {}{}", session.inspector().describe(where),
        sources.files().empty() ? "; that takes a listing, or symbols with line numbers" : "")};
}

// FILE:LINE means that very line, even if it made no bytes, and FILE alone means `first_line`.
Result<SourcePosition> position_named(const Session& session, std::string_view place,
                                      int first_line) {
    const SourceMap& sources = session.symbols().sources();
    if (const std::size_t colon = place.rfind(':'); colon != std::string::npos) {
        const auto line = whole_number<int>(place.substr(colon + 1));
        if (const auto in_file = sources.locate_all(place.substr(0, colon), 1); line && in_file) {
            return SourcePosition{in_file->position.file, *line};
        }
    }
    const auto where = session.locate(place);
    if (where) {
        return position_at(session, *where);
    }
    const auto in_file = sources.locate_all(place, 1);
    return in_file ? Result{SourcePosition{in_file->position.file, first_line}} : where.error();
}

Report source_report(const Session& session, SourcePosition middle, int count,
                     std::span<const std::string> lines) {
    const SourceMap& sources = session.symbols().sources();
    const auto at_pc = position_at(session, pc_location(session));
    const int first = std::max(1, middle.line - count / 2);
    const int last = std::min(first + count - 1, static_cast<int>(lines.size()));
    Report report;
    Json::List list;
    for (SourcePosition position{middle.file, first}; position.line <= last; ++position.line) {
        const std::string& text = lines[position.line - 1];
        const auto where = sources.address_of(position);
        report.text +=
            fmt::format("{}{:>5}{}{}\n", margin(session, where, at_pc && *at_pc == position),
                        position.line, text.empty() ? "" : "  ", text);
        list.emplace_back(Json::Members{{"line", position.line},
                                        {"text", text},
                                        {"address", where ? Json(where->address) : Json{}}});
    }
    report.json = {{"file", sources.files()[middle.file]}, {"lines", list}};
    if (last < std::ssize(lines)) {
        report.continuation = fmt::format(
            "{} {}", as_quotation(sources.text_of({middle.file, last + 1 + count / 2})), count);
    }
    return report;
}

Result<Report> list_source(Session& session, Arguments& arguments) {
    const std::string place = arguments.empty() ? "" : arguments.address();
    const auto count = static_cast<int>(arguments.number_or(usual_line_count, line_count_limits));
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto middle = place.empty() ? position_at(session, pc_location(session))
                                      : position_named(session, place, 1 + count / 2);
    if (!middle) {
        return middle.error();
    }
    const SourceMap& sources = session.symbols().sources();
    const auto lines = sources.lines_of(middle->file);
    if (!lines) {
        return lines.error();
    }
    if (middle->line < 1 || middle->line - count / 2 > std::ssize(*lines)) {
        return Error{fmt::format("{} has {}", sources.files()[middle->file],
                                 counted(std::ssize(*lines), "line"))};
    }
    return source_report(session, *middle, count, *lines);
}

Result<Report> show_backtrace(Session& session, Arguments& arguments) {
    const Processor cpu = arguments.processor_or(session.cpu());
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const std::vector<StackEntry> stack = session.backtrace(cpu);
    return Report{stack_text(session, cpu, stack),
                  {{"cpu", cpu_word(cpu)}, {"stack", stack_json(session, stack)}}};
}

Result<Report> set_label(Session& session, Arguments& arguments) {
    const Location where = arguments.location();
    const std::string name = arguments.empty() ? "" : arguments.word("NAME");
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto named = session.set_label(where, name); !named) {
        return named.error();
    }
    return Report{name.empty() ? fmt::format("{} has no label of yours.", address_text(where))
                               : fmt::format("{} is {}.", address_text(where), name),
                  place_json(session, where)};
}

Result<Report> set_comment(Session& session, Arguments& arguments) {
    const Location where = arguments.location();
    const std::string text = arguments.text();
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto noted = session.set_comment(where, text); !noted) {
        return noted.error();
    }
    Report report{
        session.inspector().describe(where) + (text.empty() ? " has no comment." : "  ; " + text),
        place_json(session, where)};
    report.json.emplace_back("comment", null_if_empty(session.comment_at(where)));
    return report;
}

constexpr std::array code_commands{
    Command{.name = "disassemble",
            .alias = "disas",
            .usage = "[ADDR] [COUNT]",
            .summary = "Show instructions, from PC unless told where",
            .details = "In the margin, > is PC, * a breakpoint and o a disabled one.",
            .run = disassemble_code},
    Command{.name = "list",
            .alias = "l",
            .usage = "[ADDR|FILE:LINE] [COUNT]",
            .summary = "Show the source around PC, or around a place",
            .details = "A source file's name alone shows its start.",
            .run = list_source},
    Command{.name = "backtrace",
            .alias = "bt",
            .usage = "[m68k|z80]",
            .summary = "Show the calls and interrupts that led here",
            .run = show_backtrace},
    Command{.name = "label",
            .usage = "ADDR [NAME]",
            .summary = "Name an address; without NAME, remove your name",
            .run = set_label},
    Command{.name = "comment",
            .usage = "ADDR [TEXT]",
            .summary = "Comment on an address; without TEXT, remove that",
            .run = set_comment},
};

}  // namespace

Family code_family() {
    return {"Code", code_commands};
}

}  // namespace scarab::debugger::commands

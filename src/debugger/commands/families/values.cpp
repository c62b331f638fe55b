#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/stop_report.hpp"
#include "debugger/commands/variable_report.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/expressions/expression.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr u32 bytes_per_row = 16;

Result<Variable> examine_rest(const Session& session, Arguments& arguments) {
    const std::string expression = arguments.rest("EXPR");
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    return examine(session, expression);
}

Result<Report> print_value(Session& session, Arguments& arguments) {
    const auto variable = examine_rest(session, arguments);
    if (!variable) {
        return variable.error();
    }
    Report report = variable_report(session, *variable);
    if (variable->type.empty() && is_expression_word(variable->name) &&
        examine(session, "::" + variable->name)) {
        report.text += "  ; the program's variable is ::" + variable->name;
    }
    return report;
}

Result<Report> assert_true(Session& session, Arguments& arguments) {
    const std::string expression = arguments.rest("EXPR");
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto value = session.evaluate(expression);
    if (!value) {
        return value.error();
    }
    if (*value == 0) {
        return Error{"assertion failed: " + expression};
    }
    return Report{"", {{"value", *value}}};
}

// Makes "a = (a) + (1)" of "a += 1", whose operator has come with the target.
void expand_compound_assignment(std::string& target, std::string& expression) {
    for (const std::string_view sign : {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}) {
        if (target.size() > sign.size() && target.ends_with(sign)) {
            target = std::string{trimmed(target.substr(0, target.size() - sign.size()))};
            expression = fmt::format("({}) {} ({})", target, sign, expression);
            return;
        }
    }
}

Result<Report> set_value(Session& session, Arguments& arguments) {
    std::string target = arguments.target();
    std::string expression = arguments.rest("EXPR");
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    expand_compound_assignment(target, expression);
    const auto changed = assign(session, {.expression = target}, expression);
    if (!changed) {
        return changed.error();
    }
    return Report{fmt::format("{} = {}", target, changed->text), {{"value", value_json(*changed)}}};
}

Result<Report> show_locals(Session& session, Arguments& arguments) {
    const std::vector<StackEntry> stack = session.backtrace(Processor::M68k);
    const auto frame =
        static_cast<std::size_t>(arguments.number_or(0, {"N", 0, std::ssize(stack) - 1}));
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (session.symbols().debug_info() == nullptr) {
        return Error{"no C variables are known: load an ELF file that was compiled with -g"};
    }
    Report report = variables_report(locals(session, frame));
    const Location code{Space::M68k, stack[frame].address};
    const std::string function = function_at(session, code);
    report.json.emplace_back("function", null_if_empty(function));
    if (report.text.empty()) {
        report.text =
            !function.empty()
                ? function + " has no locals here."
                : fmt::format("{} is in no C function; locals N shows line N of the backtrace.",
                              session.inspector().describe(code));
    }
    return report;
}

Result<Report> show_globals(Session& session, Arguments& arguments) {
    const std::string part = to_lower(arguments.text());
    std::vector<Variable> variables = globals(session);
    std::erase_if(variables, [&](const Variable& variable) {
        return to_lower(variable.name).find(part) == std::string::npos;
    });
    Report report = variables_report(variables);
    if (report.text.empty()) {
        report.text =
            part.empty() ? "The symbols name no variables." : "No variable has that in its name.";
    }
    return report;
}

Result<Report> add_display(Session& session, Arguments& arguments) {
    if (!arguments.empty()) {
        const auto result = examine_rest(session, arguments);
        if (!result) {
            return result.error();
        }
        std::vector<std::string> kept = session.watches();
        if (std::ranges::find(kept, result->expression) == kept.end()) {
            kept.push_back(result->expression);
        }
        if (const auto set = session.set_watches(kept); !set) {
            return set.error();
        }
    }
    Report report = display_report(session);
    if (report.text.empty()) {
        report.text = "Nothing is displayed.";
    }
    return report;
}

Result<Report> remove_display(Session& session, Arguments& arguments) {
    std::vector<std::string> kept = session.watches();
    const bool all = arguments.take_keyword("all");
    const s64 number = all ? 0 : arguments.number({"N"});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (number > std::ssize(kept)) {
        return Error{fmt::format("there is no display {}", number)};
    }
    kept.erase(all ? kept.begin() : kept.begin() + number - 1,
               all ? kept.end() : kept.begin() + number);
    const Result<> set = session.set_watches(kept);
    return set ? add_display(session, arguments) : set.error();
}

std::string register_cell(const RegisterValue& entry) {
    const Register& which = *entry.which;
    return fmt::format("{:<3} ${:0{}X}{}", which.name, entry.value, (which.bits + 3) / 4,
                       entry.changed ? '*' : ' ');
}

Result<Report> show_registers(Session& session, Arguments& arguments) {
    const Processor cpu = arguments.processor_or(session.cpu());
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    constexpr std::size_t per_row = 4;
    Rows rows;
    Json::Members values;
    Json::List changed;
    for (const RegisterValue& entry : session.registers(cpu)) {
        if (values.size() % per_row == 0) {
            rows.emplace_back();
        }
        rows.back().push_back(register_cell(entry));
        values.emplace_back(entry.which->name, entry.value);
        if (entry.changed) {
            changed.emplace_back(entry.which->name);
        }
    }
    const std::string flags = flags_text(session.inspector().machine(), cpu);
    return Report{
        fmt::format("{}flags {}", in_columns(rows), flags),
        {{"cpu", cpu_word(cpu)}, {"registers", values}, {"flags", flags}, {"changed", changed}}};
}

Result<Report> select_cpu(Session& session, Arguments& arguments) {
    const Processor cpu = arguments.processor_or(session.cpu());
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    session.select_cpu(cpu);
    const Inspector inspector = session.inspector();
    const Location where{space_of(cpu), inspector.pc(cpu)};
    const std::string activity = inspector.activity(cpu);
    return Report{fmt::format("The {} is at {}{}.", processor_name(cpu), inspector.describe(where),
                              activity.empty() ? "" : ", " + activity),
                  {{"cpu", cpu_word(cpu)},
                   {"pc", where.address},
                   {"label", null_if_empty(inspector.label_of(where))},
                   {"activity", null_if_empty(activity)}}};
}

std::string dump_row(const Inspector& inspector, Location start, u32 length, Json::List& bytes) {
    std::string digits;
    std::string letters;
    std::string label;
    for (u32 i = 0; i < length; ++i) {
        const std::optional<u8> byte = peek(inspector.machine(), start + i);
        digits +=
            (i == bytes_per_row / 2 ? "  " : " ") + (byte ? fmt::format("{:02X}", *byte) : "--");
        letters += byte && *byte >= ' ' && *byte <= '~' ? static_cast<char>(*byte) : '.';
        bytes.push_back(byte ? Json(*byte) : Json{});
        if (const std::string name = label.empty() ? inspector.name_at(start + i) : "";
            !name.empty()) {
            label = i == 0 ? "  " + name : fmt::format("  +{:X}: {}", i, name);
        }
    }
    return fmt::format("{} {:<49}  {:<{}}{}\n", address_text(start), digits, letters,
                       label.empty() ? 0 : bytes_per_row, label);
}

Result<Report> dump_memory(Session& session, Arguments& arguments) {
    const Location start = arguments.location();
    const auto wanted = static_cast<u32>(arguments.number_or(64, {"LENGTH", 1, 0x10000}));
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const Inspector inspector = session.inspector();
    const u32 room = inspector.size_of(start.space) - start.address;
    const u32 length = std::min(wanted, room);
    Report report{"", place_json(session, start)};
    Json::List bytes;
    for (u32 done = 0; done < length; done += bytes_per_row) {
        report.text +=
            dump_row(inspector, start + done, std::min(bytes_per_row, length - done), bytes);
    }
    report.json.emplace_back("bytes", bytes);
    if (length < room) {
        report.continuation = fmt::format("{} {}", address_text(start + length), length);
    }
    return report;
}

constexpr std::array value_commands{
    Command{.name = "print",
            .alias = "p",
            .usage = "EXPR",
            .summary = "Show a value",
            .details =
                "$FF and 0xFF are hex, %101 is binary and plain digits are decimal. Labels and\n"
                "registers are values, and [a0 + 4].w reads memory. With DWARF, a C variable\n"
                "shows by its type, and &score is its address.\n"
                "  print enemies[i].pos",
            .run = print_value},
    Command{.name = "set",
            .usage = "TARGET = EXPR",
            .summary = "Change a register, memory or a C variable",
            .details = "A change to the ROM is made in memory alone.\n"
                       "  set d0.w = 5\n"
                       "  set [lives].b += 1\n"
                       "  set player.pos.x = 160",
            .run = set_value},
    Command{
        .name = "assert", .usage = "EXPR", .summary = "Fail if EXPR is zero", .run = assert_true},
    Command{.name = "locals",
            .usage = "[N]",
            .summary = "Show the C parameters and locals, here or in line N of the backtrace",
            .run = show_locals},
    Command{.name = "globals",
            .usage = "[TEXT]",
            .summary = "Show the program's variables, or those with TEXT in their names",
            .run = show_globals},
    Command{.name = "display",
            .usage = "[EXPR]",
            .summary = "Show EXPR at every stop; alone, show them all now",
            .run = add_display},
    Command{.name = "undisplay",
            .usage = "N|all",
            .summary = "Stop showing an expression",
            .run = remove_display},
    Command{.name = "registers",
            .alias = "r",
            .usage = "[m68k|z80]",
            .summary = "Show the registers, with * on those that changed",
            .run = show_registers},
    Command{.name = "cpu",
            .usage = "[m68k|z80]",
            .summary = "Choose the CPU that steps and whose registers are meant",
            .run = select_cpu},
    Command{.name = "dump",
            .alias = "x",
            .usage = "ADDR [LENGTH]",
            .summary = "Show memory in hex",
            .details =
                "LENGTH is 64 unless given. Ports and gaps show as --. An address is the 68000's\n"
                "unless it starts with z80:, vram:, cram:, vsram: or sram:.\n"
                "  dump a0 + 4 16\n"
                "  dump cram:0 128",
            .run = dump_memory},
};

}  // namespace

Family value_family() {
    return {"Values", value_commands};
}

}  // namespace scarab::debugger::commands

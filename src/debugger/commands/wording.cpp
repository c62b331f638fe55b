#include "debugger/commands/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace scarab::debugger::commands {

namespace {

// Small numbers would otherwise all pass for addresses in the ROM.
std::string label_of_value(const Session& session, std::string_view expression, s64 value) {
    constexpr u32 first_code = 0x200;
    constexpr u32 first_ram = 0xE00000;
    const Inspector inspector = session.inspector();
    const auto address = static_cast<u32>(value);
    if (const Register* which = find_register(expression, session.cpu());
        which != nullptr && holds_addresses(*which)) {
        return inspector.label_of({space_of(which->cpu), address & 0xFFFFFF});
    }
    const u32 top = address >> 24;
    const Location where{Space::M68k, address & 0xFFFFFF};
    if (value != address || (top != 0 && top != 0xFF) || where.address < first_code) {
        return {};
    }
    const bool likely = where.address >= first_ram || expression.ends_with("].l");
    return likely ? inspector.label_of(where) : inspector.name_at(where);
}

}  // namespace

std::string in_columns(const Rows& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], row[i].empty() ? 0 : row[i].size() + 2);
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line{indent};
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += row[i] + std::string(widths[i] - row[i].size(), ' ');
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string counted(s64 count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool holds_addresses(const Register& which) {
    return which.name == "pc" || which.name.ends_with("sp") ||
           (which.cpu == Processor::M68k && which.name.starts_with('a'));
}

std::string value_text(const Session& session, std::string_view expression, s64 value) {
    if (value >= 0 && value < 10) {
        return std::to_string(value);
    }
    const u64 magnitude = value < 0 ? 0 - static_cast<u64>(value) : value;
    const std::string label = label_of_value(session, expression, value);
    return fmt::format("{}${:X} ({}){}", value < 0 ? "-" : "", magnitude, value,
                       label.empty() ? "" : " <" + label + '>');
}

std::string source_text(const Session& session, Location where) {
    const SourceMap& sources = session.symbols().sources();
    const auto position = sources.position_of(session.inspector().without_mirrors(where));
    return position ? sources.text_of(*position) : "";
}

Json::Members place_json(const Session& session, Location where) {
    return {{"space", space_name(where.space)},
            {"address", where.address},
            {"label", null_if_empty(session.inspector().label_of(where))}};
}

std::string instruction_text(const Session& session, Space space, const Line& line) {
    const Disassembly& instruction = line.instruction;
    std::string text{trimmed(fmt::format("{:<7} {}", instruction.mnemonic, instruction.operands))};
    for (const auto& remark : {line.effects, session.comment_at({space, instruction.address})}) {
        if (!remark.empty()) {
            text = fmt::format("{:<28}  ; {}", text, remark);
        }
    }
    return text;
}

Json instruction_json(const Session& session, Space space, const Line& line) {
    const Location where{space, line.instruction.address};
    Json::Members json = place_json(session, where);
    json.insert(json.end(), {{"bytes", Json::List(line.bytes.begin(), line.bytes.end())},
                             {"mnemonic", line.instruction.mnemonic},
                             {"operands", line.instruction.operands},
                             {"effects", null_if_empty(line.effects)},
                             {"comment", null_if_empty(session.comment_at(where))},
                             {"source", null_if_empty(source_text(session, where))}});
    return json;
}

}  // namespace scarab::debugger::commands

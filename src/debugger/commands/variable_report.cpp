#include "debugger/commands/variable_report.hpp"

#include <fmt/core.h>

#include <charconv>

#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

constexpr u32 most_printed_children = 100;

Json::Members variable_json(const Variable& variable) {
    return {{"value", value_json(variable)},
            {"type", null_if_empty(variable.type)},
            {"text", variable.text},
            {"address", variable.location ? Json(variable.location->address) : Json{}},
            {"size", variable.size}};
}

Json::List named_json(std::span<const Variable> variables) {
    Json::List list;
    for (const Variable& variable : variables) {
        Json::Members members = variable_json(variable);
        members.emplace(members.begin(), "name", variable.name);
        list.emplace_back(members);
    }
    return list;
}

std::string variable_lines(std::span<const Variable> variables, std::string_view indent) {
    Rows rows;
    for (const Variable& variable : variables) {
        rows.push_back({variable.name, variable.type, variable.text});
    }
    return in_columns(rows, indent);
}

}  // namespace

Json value_json(const Variable& variable) {
    if (variable.number) {
        return *variable.number;
    }
    const std::string& text = variable.text;
    if (double real = 0;
        !variable.type.empty() &&
        std::from_chars(text.data(), text.data() + text.size(), real).ec == std::errc{}) {
        return real;
    }
    return variable.location && !text.starts_with('<') ? Json(variable.location->address) : Json{};
}

Report variable_report(const Session& session, const Variable& variable) {
    if (variable.type.empty()) {
        return {variable.text, {{"value", value_json(variable)}}};
    }
    const std::string what =
        variable.location ? fmt::format("{} at {}", variable.type, address_text(*variable.location))
                          : variable.type;
    Report report{variable.text, variable_json(variable)};
    if (variable.number >= 10 && variable.text == std::to_string(*variable.number)) {
        report.text += fmt::format(" (${:X})", *variable.number);
    }
    report.text += "  ; " + what;
    if (variable.number || variable.child_count == 0) {
        return report;
    }
    const std::vector<Variable> parts = children(session, variable, 0, most_printed_children);
    report.json.emplace_back("children", named_json(parts));
    constexpr std::size_t longest_line = 79;
    if (report.text.size() > longest_line && variable.text.starts_with('{')) {
        report.text = what + '\n' + variable_lines(parts, "  ");
        if (parts.size() < variable.child_count) {
            report.text += fmt::format("  and {} more", variable.child_count - parts.size());
        }
    }
    return report;
}

Report variables_report(std::span<const Variable> variables) {
    return {variable_lines(variables, ""), {{"variables", named_json(variables)}}};
}

}  // namespace scarab::debugger::commands

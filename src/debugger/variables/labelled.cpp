#include "debugger/variables/labelled.hpp"

#include <fmt/core.h>

#include "debugger/commands/wording.hpp"
#include "debugger/expressions/expression.hpp"
#include "debugger/session.hpp"
#include "machine/address_map.hpp"

namespace scarab::debugger {

namespace {

Variable untyped_number(const Session& session, std::string name, const std::string& address,
                        Location where, u32 size) {
    const std::string expression = fmt::format("[{}].{}", address, "bw l"[size - 1]);
    const u32 value = session.inspector().peek(where, size);
    return {.name = std::move(name),
            .text = commands::value_text(session, expression, value),
            .expression = expression,
            .number = value,
            .location = where,
            .size = size,
            .assignable = true};
}

}  // namespace

std::optional<Variable> labelled_variable(const Session& session, const Label& label) {
    const Location where = label.where;
    const Label* holder = session.symbols().holder_of(where);
    if (!label.is_place || where.space != Space::M68k || where.address < work_ram_start ||
        holder == nullptr || holder->where != where) {
        return std::nullopt;
    }
    const auto extent = session.symbols().extent_of(where);
    if (!extent && session.symbols().holder_of(where + 1) != holder) {
        return std::nullopt;  // it marks an end
    }
    const bool is_even = where.address % 2 == 0;
    const u32 size = extent.value_or(is_even ? 2 : 1);
    const std::string address = label_in_expression(label.name);
    if (size == 1 || (is_even && (size == 2 || size == 4))) {
        return untyped_number(session, label.name, address, where, size);
    }
    constexpr u32 shown_bytes = 16;
    std::string text;
    for (const u8 byte : session.inspector().peek_range(where, std::min(size, shown_bytes))) {
        text += fmt::format("{}{:02X}", text.empty() ? "" : " ", byte);
    }
    return Variable{.name = label.name,
                    .text = size > shown_bytes ? text + " ..." : text,
                    .expression = address,
                    .location = where,
                    .size = size,
                    .child_count = size,
                    .indexed = true};
}

std::vector<Variable> labelled_children(const Session& session, const Variable& parent, u32 first,
                                        u32 count) {
    std::vector<Variable> bytes;
    for (u32 index = first; parent.location && index < parent.child_count && index - first < count;
         ++index) {
        bytes.push_back(untyped_number(session, fmt::format("[{}]", index),
                                       fmt::format("{}+{}", parent.expression, index),
                                       *parent.location + index, 1));
    }
    return bytes;
}

}  // namespace scarab::debugger

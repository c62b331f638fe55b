#include "debugger/variables/describing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "debugger/places.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

// Members and elements are cut off once a text is this long.
constexpr std::size_t summary_length = 120;
constexpr int deepest_summary = 6;
constexpr u32 longest_shown_string = 200;

// Not through a typedef, since SGDK's s8 is a char.
bool is_c_character(const CType& type) {
    return type.kind == CType::Kind::Qualified ? is_c_character(*type.target)
                                               : type.name == "char" && type.size == 1;
}

// Of SGDK's fixed-point types, or 0.
int fraction_bits(const CType& type) {
    constexpr auto formats = std::to_array<std::pair<std::string_view, int>>({
        {"fix16", 6},
        {"f16", 6},
        {"fix32", 10},
        {"f32", 10},
        {"fastfix16", 8},
        {"ff16", 8},
        {"fastfix32", 16},
        {"ff32", 16},
    });
    if (type.kind != CType::Kind::Typedef && type.kind != CType::Kind::Qualified) {
        return 0;
    }
    // Each also has a volatile form, such as vfix16.
    const std::string_view stem =
        std::string_view{type.name}.substr(type.name.starts_with('v') ? 1 : 0);
    for (const auto& [name, bits] : formats) {
        if (stem == name) {
            return bits;
        }
    }
    return fraction_bits(*type.target);
}

std::string escaped_character(u8 letter, char quote) {
    if (letter == '\\' || letter == static_cast<u8>(quote)) {
        return {'\\', static_cast<char>(letter)};
    }
    if (letter >= ' ' && letter <= '~') {
        return {static_cast<char>(letter)};
    }
    return letter == '\n' ? "\\n" : fmt::format("\\{:03o}", letter);
}

// An enum of single bits may hold several of them.
std::string enum_text(const CType& type, s64 value) {
    const auto exact = std::ranges::find(type.enumerators, value, &CType::Enumerator::value);
    if (exact != type.enumerators.end()) {
        return exact->name;
    }
    std::string names;
    s64 rest = value;
    for (const CType::Enumerator& each : type.enumerators) {
        if (std::popcount(static_cast<u64>(each.value)) > 1) {
            return std::to_string(value);
        }
        if ((rest & each.value) != 0) {
            names += (names.empty() ? "" : " | ") + each.name;
            rest &= ~each.value;
        }
    }
    return rest == 0 && value != 0 ? names : std::to_string(value);
}

std::string integer_text(const CType& type, s64 value) {
    if (type.is(CType::Kind::Enum)) {
        return enum_text(type.plain(), value);
    }
    if (type.is(CType::Kind::Boolean) && (value == 0 || value == 1)) {
        return value == 1 ? "true" : "false";
    }
    if (is_c_character(type) && value >= ' ' && value <= '~') {
        return fmt::format("{} '{}'", value, escaped_character(static_cast<u8>(value), '\''));
    }
    if (const int bits = fraction_bits(type); bits != 0 && value != 0) {
        return fmt::format("{} ({})", value, static_cast<double>(value) / (1 << bits));
    }
    return type.is_signed() ? std::to_string(value) : std::to_string(static_cast<u64>(value));
}

u32 part_count(const CType& type) {
    return type.has_members()            ? static_cast<u32>(type.plain().members.size())
           : type.is(CType::Kind::Array) ? type.plain().count.value_or(0)
                                         : 0;
}

// So that a member or an index can follow it.
std::string as_postfix_operand(const std::string& expression) {
    std::string_view rest = expression;
    if (rest.starts_with('(')) {
        rest = after_brackets(rest);
        if (!rest.empty() && rest.find_first_of(".[-") != 0) {
            return '(' + expression + ')';
        }
    }
    while (!rest.empty()) {
        if (rest.starts_with('[')) {
            rest = after_brackets(rest);
        } else if (rest.starts_with("->")) {
            rest.remove_prefix(2);
        } else if (rest.find_first_of(" \t()+-*/%&|^<>=?!~") == 0) {
            return '(' + expression + ')';
        } else {
            rest.remove_prefix(1);
        }
    }
    return expression;
}

}  // namespace

std::optional<Location> Describer::place_of(const CObject::Piece& piece) const {
    if (piece.kind != CObject::Piece::Kind::Memory) {
        return std::nullopt;
    }
    const auto address = evaluate_tree(parser_.nodes(), piece.term.node, inspector_, {});
    return address ? std::optional{folded_place({Space::M68k, static_cast<u32>(*address)})}
                   : std::nullopt;
}

std::optional<s64> Describer::content(const CObject& object) {
    if (object.missing_pieces() != 0 || object.size() == 0 || object.size() > 8) {
        return std::nullopt;
    }
    for (const CObject::Piece& piece : object.pieces) {
        const auto where = place_of(piece);
        if (where && !peek(inspector_.machine(), *where + (piece.size - 1))) {
            return std::nullopt;
        }
    }
    const u32 node = parser_.objects().content(object).node;
    const auto value = evaluate_tree(parser_.nodes(), node, inspector_, {});
    return value ? std::optional{*value} : std::nullopt;
}

std::string Describer::string_at(Location start, u32 room) const {
    std::string text = "\"";
    for (u32 index = 0; index < room; ++index) {
        const u8 letter = inspector_.peek(start + index);
        if (letter == 0) {
            break;
        }
        if (index == longest_shown_string) {
            return text + "\"...";
        }
        text += escaped_character(letter, '"');
    }
    return text + '"';
}

std::string Describer::pointer_text(const CType& target, u32 value) const {
    if (value == 0) {
        return "NULL";
    }
    const Location where{Space::M68k, bits<23, 0>(value)};
    const std::string address = fmt::format("${:06X}", value);
    if (is_c_character(target) && peek(inspector_.machine(), where)) {
        return address + ' ' + string_at(where, ~0U);
    }
    const std::string label = inspector_.label_of(where);
    return label.empty() ? address : fmt::format("{} <{}>", address, label);
}

void Describer::write_parts(const CObject& object, std::string& text, int depth) {
    const CType& type = object.type->plain();
    const auto where = object.is_in_memory() ? place_of(object.pieces[0]) : std::nullopt;
    if (type.kind == CType::Kind::Array && is_c_character(*type.target) && where) {
        text += string_at(*where, type.count.value_or(~0U));
        return;
    }
    const u32 count = part_count(type);
    const bool is_unknown = type.is_opaque || (type.kind == CType::Kind::Array && !type.count);
    text += is_unknown ? "{..." : "{";
    for (u32 index = 0; index < count; ++index) {
        text += index == 0 ? "" : ", ";
        if (text.size() >= summary_length || depth >= deepest_summary) {
            text += "...";
            break;
        }
        if (type.has_members()) {
            text += type.members[index].name + " = ";
            write(parser_.objects().member(object, type.members[index]), text, depth + 1);
        } else if (type.target->size != 0) {
            write(parser_.objects().element(object, index), text, depth + 1);
        }
    }
    text += '}';
}

void Describer::write(const CObject& object, std::string& text, int depth) {
    const CType& type = *object.type;
    const bool has_parts = type.has_members() || type.is(CType::Kind::Array);
    const std::size_t missing = object.missing_pieces();
    if (missing == object.pieces.size() || (missing != 0 && !has_parts)) {
        text += object.is_early ? "<not set yet>" : "<optimised out>";
    } else if (has_parts) {
        write_parts(object, text, depth);
    } else if (const auto code = place_of(object.pieces[0]);
               code && type.is(CType::Kind::Function)) {
        text += inspector_.describe(*code);
    } else if (const bool is_real =
                   type.is(CType::Kind::Float) && (type.size == 4 || type.size == 8);
               !is_real && !type.is_whole_number()) {
        text += "<of a type that cannot be shown>";
    } else if (const auto value = content(object); !value) {
        text += "<not in memory>";
    } else if (is_real) {
        text += type.size == 4 ? fmt::format("{}", std::bit_cast<float>(static_cast<u32>(*value)))
                               : fmt::format("{}", std::bit_cast<double>(*value));
    } else if (type.is(CType::Kind::Pointer)) {
        text += pointer_text(*type.plain().target, static_cast<u32>(*value));
    } else {
        text += integer_text(type, *value);
    }
}

std::optional<CObject> Describer::parent_for(const CObject& object) {
    const CType& type = object.type->plain();
    if (type.kind != CType::Kind::Pointer) {
        return object.missing_pieces() < object.pieces.size() ? std::optional{object}
                                                              : std::nullopt;
    }
    const bool leads_on =
        type.target->size != 0 && !is_c_character(*type.target) && content(object).value_or(0) != 0;
    return leads_on ? std::optional{parser_.objects().pointed_at(object)} : std::nullopt;
}

Variable Describer::describe(const CObject& object, std::string name, std::string expression) {
    using Kind = CObject::Piece::Kind;
    const CType& type = *object.type;
    Variable variable{std::move(name), type.spelling(), "", std::move(expression), frame_};
    write(object, variable.text, 0);
    variable.size = object.size();
    if (object.bits != 0) {
        variable.type += fmt::format(" : {}", object.bits);
    }
    if (const auto where = object.is_in_memory() ? place_of(object.pieces[0]) : std::nullopt) {
        variable.location = watched_location(inspector_.machine(), *where);
    }
    const bool is_real = type.is(CType::Kind::Float);
    const auto value = type.is_whole_number() || is_real ? content(object) : std::nullopt;
    variable.number = is_real ? std::nullopt : value;
    variable.assignable =
        value && std::ranges::count(object.pieces, Kind::Value, &CObject::Piece::kind) == 0;
    const bool is_pointer = type.is(CType::Kind::Pointer);
    if (is_pointer && value.value_or(0) != 0) {
        variable.points_to = folded_place({Space::M68k, static_cast<u32>(*value)});
    }
    if (const auto parent = parent_for(object)) {
        const CType& holder = parent->type->plain();
        variable.indexed = holder.kind == CType::Kind::Array;
        variable.child_count =
            variable.indexed && holder.target->size == 0 ? 0 : part_count(holder);
        if (is_pointer && !variable.indexed && !holder.has_members()) {
            variable.child_count = 1;
        }
    }
    return variable;
}

std::vector<Variable> Describer::children(const CObject& object, const std::string& expression,
                                          u32 first, u32 count) {
    const auto parent = parent_for(object);
    const u32 total = describe(object, "", "").child_count;
    const bool is_pointer = object.type->is(CType::Kind::Pointer);
    const std::string stem = as_postfix_operand(expression);
    std::vector<Variable> found;
    for (u32 index = first; parent && index < total && index - first < count; ++index) {
        const CType& type = parent->type->plain();
        if (type.has_members()) {
            const CType::Member& member = type.members[index];
            Variable& child = found.emplace_back(
                describe(parser_.objects().member(*parent, member), member.name,
                         fmt::format("{}{}{}", stem, is_pointer ? "->" : ".", member.name)));
            // Such a name would be read as more of the expression.
            if (!is_c_name(member.name)) {
                child.expression.clear();
                child.child_count = 0;
                child.assignable = false;
            }
        } else if (type.kind == CType::Kind::Array) {
            const std::string name = fmt::format("[{}]", index);
            found.push_back(
                describe(parser_.objects().element(*parent, index), name,
                         is_pointer ? fmt::format("(*{}){}", stem, name) : stem + name));
        } else {
            found.push_back(describe(*parent, '*' + object.name, '*' + stem));
        }
    }
    return found;
}

}  // namespace scarab::debugger

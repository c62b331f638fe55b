// The part of the grammar that C's variables and types bring.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "debugger/expressions/parser.hpp"

namespace scarab::debugger {

namespace {

// GCC has other names for these, and leaves out those that a program does not use.
const CType* basic_c_type(std::string_view words) {
    using enum CType::Kind;
    static const std::array<CType, 11> types{{
        {Void, "void"},
        {Signed, "char", 1},
        {Unsigned, "unsigned char", 1},
        {Signed, "short", 2},
        {Unsigned, "unsigned short", 2},
        {Signed, "int", 4},
        {Unsigned, "unsigned int", 4},
        {Signed, "long", 4},
        {Unsigned, "unsigned long", 4},
        {Signed, "long long", 8},
        {Unsigned, "unsigned long long", 8},
    }};
    if (words.empty()) {
        return nullptr;
    }
    std::string sign;
    std::string size;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (word == "unsigned") {
            sign = "unsigned ";
        } else if (word != "signed" && word != "int") {
            size.append(size.empty() ? "" : " ").append(word);
        }
    }
    const auto* const found =
        std::ranges::find(types, sign + (size.empty() ? "int" : size), &CType::name);
    return found == types.end() ? nullptr : found;
}

std::string without_qualifiers(std::string_view words) {
    std::string name;
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
        if (word != "const" && word != "volatile") {
            name += name.empty() ? "" : " ";
            name += word;
        }
    }
    return name;
}

// `function` is the one that the scope lies in. Empty if no such function has that local.
std::string_view owner_of_local(const CScope& scope, std::string_view function,
                                std::string_view owner, std::string_view name) {
    function = scope.function.empty() ? function : scope.function;
    if ((owner.empty() || function == owner) &&
        std::ranges::count(scope.variables, name, &CVariable::name) > 0) {
        return function;
    }
    for (const CScope& inner : scope.inner) {
        if (const auto found = owner_of_local(inner, function, owner, name); !found.empty()) {
            return found;
        }
    }
    return {};
}

}  // namespace

std::span<const CFrame> ExpressionParser::frames() const {
    if (context_.frames != nullptr) {
        return *context_.frames;
    }
    // A watchpoint's or a catch's condition may be asked anywhere.
    const bool has_code =
        context_.scope ? context_.scope->space == Space::M68k : !context_.in_breakpoint;
    return has_code ? std::span{&innermost_, 1} : std::span<const CFrame>{};
}

Term ExpressionParser::value_of(const Subexpression& operand) {
    return operand.object ? objects_.number(*operand.object) : operand.term;
}

bool ExpressionParser::stands_for_its_address(const Subexpression& operand) const {
    return naming_.in_address && !naming_.in_offset && operand.object && !operand.object->is_result;
}

Term ExpressionParser::number_of(const Subexpression& operand) {
    return stands_for_its_address(operand) ? objects_.place(*operand.object) : value_of(operand);
}

Subexpression ExpressionParser::as_value(Subexpression (ExpressionParser::*part)()) {
    const bool in_address = std::exchange(naming_.in_address, false);
    Subexpression operand = nested(part);
    naming_.in_address = in_address;
    return operand;
}

const CObject& ExpressionParser::typed(const Subexpression& operand, std::string_view sign) {
    if (!operand.object) {
        throw Error{fmt::format(
            "{} needs a C variable or a cast; to read memory, write [ADDRESS].w", sign)};
    }
    return *operand.object;
}

std::optional<Subexpression> ExpressionParser::c_variable(std::string_view name) {
    const std::string_view head = name.substr(0, name.find('.'));
    const bool label_wins = head.size() < name.size() || naming_.cpu == Processor::Z80;
    const FoundVariable found =
        label_wins && find_label(name) != nullptr ? FoundVariable{} : names_.find(head);
    if (!found) {
        return std::nullopt;
    }
    scanner_.give_back(name.size() - head.size());
    return objects_.variable(found);
}

Subexpression ExpressionParser::owned_variable(std::string_view owner) {
    const std::string_view name = scanner_.take_member("the name of a C variable");
    const FoundVariable found = owner.empty() ? names_.find(name) : names_.find(owner, name);
    if (!found) {
        throw local_out_of_scope(owner, name)
            .value_or(Error{fmt::format("no C variable is called {}{}", quoted_excerpt(name),
                                        owner.empty() ? "" : " in " + quoted_excerpt(owner))});
    }
    return objects_.variable(found);
}

std::optional<Error> ExpressionParser::local_out_of_scope(std::string_view owner,
                                                          std::string_view name) const {
    const DebugInfo* info = context_.inspector.symbols().debug_info();
    if (info == nullptr) {
        return std::nullopt;
    }
    for (const CFrame& frame : owner.empty() ? frames() : std::span<const CFrame>{}) {
        if (const CScope* caller = innermost_function(info, frame.pc);
            caller != nullptr && names_.find(caller->function, name)) {
            return Error{
                fmt::format("{0} is a local of a caller; write {1}::{0}", name, caller->function)};
        }
    }
    for (const CFunction& function : info->functions) {
        if (const auto found = owner_of_local(function.scope, "", owner, name); !found.empty()) {
            return Error{fmt::format("{}::{} is a local that is {}", found, name,
                                     context_.frames != nullptr
                                         ? "in scope neither here nor in a caller"
                                         : "not in scope here")};
        }
    }
    return std::nullopt;
}

std::optional<Subexpression> ExpressionParser::c_constant(std::string_view name) {
    const DebugInfo* info = context_.inspector.symbols().debug_info();
    if (info == nullptr) {
        return std::nullopt;
    }
    if (const auto found = info->enumerators.find(name); found != info->enumerators.end()) {
        const Label* label = find_label(name);
        if (label == nullptr || label->name != name) {
            return CObjects::result(*found->second.type, builder_.number(found->second.value));
        }
    }
    if (name == "sizeof" && (scanner_.rest().starts_with('(') || find_label(name) == nullptr)) {
        const CType* type = take_type();
        return builder_.number(type != nullptr
                                   ? type->size
                                   : typed(as_value(&ExpressionParser::prefixed), name).type->size);
    }
    const bool is_true = name == "true" || name == "TRUE";
    if ((is_true || name == "false" || name == "FALSE" || name == "NULL") &&
        find_label(name) == nullptr) {
        return builder_.number(is_true ? 1 : 0);
    }
    return std::nullopt;
}

const CType* ExpressionParser::take_type() {
    const DebugInfo* info = context_.inspector.symbols().debug_info();
    const std::string_view text = scanner_.rest();
    const std::size_t end = text.find(')');
    if (info == nullptr || !text.starts_with('(') || end == std::string_view::npos) {
        return nullptr;
    }
    const std::string_view inside = text.substr(1, end - 1);
    const std::size_t star = std::min(inside.find('*'), inside.size());
    const std::string name = without_qualifiers(inside.substr(0, star));
    const auto known = info->type_names.find(name);
    const CType* type = known != info->type_names.end() ? known->second : basic_c_type(name);
    const auto is_a_value = [&] {
        const Label* label = find_label(name);
        return names_.local(name) || (label != nullptr && label->name == name);
    };
    std::string after_stars{inside.substr(star)};
    std::ranges::replace(after_stars, '*', ' ');
    if (type == nullptr || !without_qualifiers(after_stars).empty() ||
        (star == inside.size() && is_a_value())) {
        return nullptr;
    }
    for (auto count = std::ranges::count(inside, '*'); count > 0; --count) {
        type = &objects_.pointer_type(*type);
    }
    scanner_.take(text.substr(0, end + 1));
    return type;
}

Term ExpressionParser::stored_value(const Subexpression& operand) {
    const bool decays = operand.object && operand.object->type->is(CType::Kind::Array);
    return decays ? objects_.content(objects_.pointer_to(*operand.object)) : value_of(operand);
}

std::optional<Subexpression> ExpressionParser::c_prefixed() {
    if (context_.inspector.symbols().debug_info() == nullptr) {
        return std::nullopt;
    }
    if (scanner_.take("*")) {
        return objects_.pointed_at(typed(as_value(&ExpressionParser::prefixed), "*"));
    }
    if (scanner_.take("&")) {
        const Subexpression operand = as_value(&ExpressionParser::prefixed);
        const bool is_label = !operand.object && operand.term.role == Term::Role::Label;
        return is_label ? operand : objects_.pointer_to(typed(operand, "&"));
    }
    const CType* type = take_type();
    if (type == nullptr) {
        return std::nullopt;
    }
    if (!type->is_whole_number()) {
        throw Error{
            fmt::format("a cast needs an integer or a pointer, such as ({} *)", type->spelling())};
    }
    return CObjects::result(*type, stored_value(as_value(&ExpressionParser::prefixed)));
}

// A size after a struct is its member, if it has one of that name.
bool ExpressionParser::member_follows(const CObject& object) const {
    const CType& type = object.type->plain();
    const CType& holder = type.kind == CType::Kind::Pointer ? *type.target : type;
    const std::string_view word = scanner_.attached_word();
    return word.starts_with('.') && (holder.has_members() || !size_suffix(word));
}

Subexpression ExpressionParser::with_postfixes(Subexpression operand) {
    while (true) {
        if (scanner_.take("->")) {
            const CObject inside = objects_.pointed_at(typed(operand, "->"));
            operand = objects_.member(inside, scanner_.take_member("a member"));
        } else if (operand.object && member_follows(*operand.object)) {
            scanner_.take(".");
            operand = objects_.member(*operand.object, scanner_.take_member("a member"));
        } else if (operand.object && scanner_.take("[")) {
            const Term index = value_of(as_value(&ExpressionParser::expression));
            scanner_.expect("]");
            const auto now = evaluate_tree(nodes(), index.node, context_.inspector, {});
            const bool is_known = now && (index.fixed || !context_.in_breakpoint);
            operand = objects_.element(*operand.object, index,
                                       is_known ? std::optional{*now} : std::nullopt);
        } else {
            return operand;
        }
    }
}

std::optional<Subexpression> ExpressionParser::pointer_arithmetic(TreeNode::Kind kind,
                                                                  const Subexpression& left,
                                                                  const Subexpression& right) {
    using Kind = TreeNode::Kind;
    const auto is_pointer = [&](const Subexpression& side) {
        return side.object && side.object->type->is(CType::Kind::Pointer) &&
               !stands_for_its_address(side);
    };
    const auto decays = [&](const Subexpression& side) {
        return side.object && side.object->type->is(CType::Kind::Array) && !naming_.in_address;
    };
    if (kind != Kind::Add && kind != Kind::Subtract) {
        return std::nullopt;
    }
    if (decays(left)) {
        return pointer_arithmetic(kind, objects_.pointer_to(objects_.element(*left.object, 0)),
                                  right);
    }
    if (!is_pointer(left)) {
        return kind == Kind::Add && (is_pointer(right) || decays(right))
                   ? pointer_arithmetic(kind, right, left)
                   : std::nullopt;
    }
    const CType& type = *left.object->type;
    const Term size = builder_.number(std::max(type.plain().target->size, 1U));
    const Term start = value_of(left);
    const Term other = value_of(right);
    if (kind == Kind::Subtract && (is_pointer(right) || other.role != Term::Role::Number)) {
        const Term distance = builder_.binary(kind, start, other);
        return right.object ? builder_.binary(Kind::Divide, distance, size) : distance;
    }
    return CObjects::result(
        type, builder_.binary(kind, start, builder_.binary(Kind::Multiply, other, size)));
}

}  // namespace scarab::debugger

#include "debugger/variables/variables.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "debugger/commands/wording.hpp"
#include "debugger/places.hpp"
#include "debugger/variables/in_frame.hpp"
#include "debugger/variables/labelled.hpp"

namespace scarab::debugger {

namespace {

using Variables = std::vector<Variable>;

// The shortest that leads back to it, or empty if none does.
std::string expression_for(const Session& session, const CNames& names, const CVariable& variable,
                           const std::string& owner) {
    const std::string& name = variable.name;
    if (!is_c_name(name)) {
        return {};
    }
    if (names.find(name).variable != &variable) {
        return is_c_name(owner) && names.find(owner, name).variable == &variable
                   ? owner + "::" + name
                   : "";
    }
    const bool is_taken = find_register(name, session.cpu()) != nullptr ||
                          (!names.local(name) && is_expression_word(name));
    return is_taken ? "::" + name : name;
}

Variable untyped_result(const Session& session, const std::string& expression, s64 value,
                        std::size_t frame) {
    Variable variable{.name = expression,
                      .text = commands::value_text(session, expression, value),
                      .expression = expression,
                      .number = value};
    const Inspector inspector = session.inspector();
    if (const auto target = parse_target(expression, InFrame{session, frame}.context)) {
        variable.assignable = true;
        variable.size = (target->bits + 7) / 8;
        if (target->in_register == nullptr) {
            variable.location = watched_location(inspector.machine(), target->in_memory);
        }
    }
    return variable;
}

void add_labelled_variables(const Session& session, Variables& variables) {
    std::set<u64> typed_places;
    for (const Variable& variable : variables) {
        if (variable.location) {
            typed_places.insert(place_order(*variable.location));
        }
    }
    for (const Label& label : session.symbols().all()) {
        if (label.kind == SymbolKind::Local || typed_places.contains(place_order(label.where))) {
            continue;
        }
        if (auto variable = labelled_variable(session, label)) {
            variables.push_back(std::move(*variable));
        }
    }
}

const CFunction* c_function_at(const SymbolTable& symbols, Location code) {
    const DebugInfo* info = symbols.debug_info();
    return info != nullptr && code.space == Space::M68k
               ? info->function_at(bits<23, 0>(code.address))
               : nullptr;
}

}  // namespace

std::vector<Variable> locals(const Session& session, std::size_t frame) {
    const auto listed = parse_in_frame<Variables>(
        session, "", frame, [&](ExpressionParser& parser, Describer& describer) {
            Variables found;
            const CNames& names = parser.names();
            for (const CNames::Local& local : names.locals()) {
                const CVariable& variable = *local.found.variable;
                const std::string& function = local.function->function;
                const std::string expression = expression_for(session, names, variable, function);
                if (expression.empty()) {
                    continue;
                }
                const bool is_own = names.local(variable.name).variable == &variable;
                found.push_back(describer.describe(
                    parser.objects().variable(local.found),
                    is_own ? variable.name : function + "::" + variable.name, expression));
            }
            return found;
        });
    return listed ? *listed : Variables{};
}

std::vector<Variable> globals(const Session& session) {
    Variables found;
    if (const DebugInfo* info = session.symbols().debug_info()) {
        static_cast<void>(parse_in_frame<std::monostate>(
            session, "", 0, [&](ExpressionParser& parser, Describer& describer) {
                for (const CGlobal& global : info->globals) {
                    const CVariable& variable = global.variable;
                    const std::string expression =
                        expression_for(session, parser.names(), variable, global.owner);
                    if (variable.places.empty() || expression.empty()) {
                        continue;
                    }
                    const bool is_plain =
                        global.is_external || (global.function.empty() &&
                                               info->globals_called(variable.name).size() == 1);
                    found.push_back(describer.describe(
                        parser.objects().variable({&variable}),
                        is_plain ? variable.name : global.owner + "::" + variable.name,
                        expression));
                }
                return std::monostate{};
            }));
    }
    add_labelled_variables(session, found);
    std::ranges::stable_sort(found, {}, [](const Variable& each) { return to_lower(each.name); });
    return found;
}

std::vector<Variable> children(const Session& session, const Variable& parent, u32 first,
                               u32 count) {
    if (parent.type.empty()) {
        return labelled_children(session, parent, first, count);
    }
    const auto listed = parse_in_frame<Variables>(
        session, parent.expression, parent.frame,
        [&](ExpressionParser& parser, Describer& describer) {
            const Subexpression operand = parser.whole_expression();
            return operand.object
                       ? describer.children(*operand.object, parent.expression, first, count)
                       : Variables{};
        });
    return listed ? *listed : Variables{};
}

Result<Variable> examine(const Session& session, std::string_view expression, std::size_t frame) {
    const std::string text = printable(trimmed(expression));
    return parse_in_frame<Variable>(
        session, expression, frame,
        [&](ExpressionParser& parser, Describer& describer) -> Result<Variable> {
            const Subexpression operand = parser.whole_expression();
            const u32 node =
                operand.object ? operand.object->pieces[0].term.node : operand.term.node;
            const bool has_node = !operand.object || operand.object->missing_pieces() == 0;
            const auto value = has_node
                                   ? evaluate_tree(parser.nodes(), node, session.inspector(), {})
                                   : Result<s64>{0};
            if (!value) {
                return value.error();
            }
            Variable variable = operand.object ? describer.describe(*operand.object, text, text)
                                               : untyped_result(session, text, *value, frame);
            variable.frame = frame;
            return variable;
        });
}

Result<Variable> examine_source_text(const Session& session, std::string_view text,
                                     std::size_t frame) {
    text = trimmed(text);
    if (auto in_c = examine(session, "::" + std::string{text}, frame)) {
        in_c->name = printable(text);
        return in_c;
    }
    const Label* label = session.symbols().lookup(text);
    if (label != nullptr && find_register(text, session.cpu()) == nullptr) {
        if (auto variable = labelled_variable(session, *label)) {
            return std::move(*variable);
        }
    }
    return examine(session, text, frame);
}

std::string function_at(const Session& session, Location code) {
    const CScope* function =
        code.space == Space::M68k
            ? innermost_function(session.symbols().debug_info(), bits<23, 0>(code.address))
            : nullptr;
    return function != nullptr ? function->function : "";
}

Location after_prologue(const SymbolTable& symbols, Location code) {
    const CFunction* function = c_function_at(symbols, code);
    return function != nullptr && function->prologue.holds(bits<23, 0>(code.address))
               ? Location{Space::M68k, function->prologue.end}
               : code;
}

}  // namespace scarab::debugger

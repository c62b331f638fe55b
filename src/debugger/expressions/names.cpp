// What a name means: a register, a word of the language, a C variable, a label or a port, in that
// order. A C local comes before a word.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/expressions/parser.hpp"
#include "debugger/inspection/ports.hpp"

namespace scarab::debugger {

namespace {

struct ExpressionWord {
    std::string_view name;
    TreeNode::Kind kind;
    bool of_a_hit = false;
};

constexpr auto expression_words = std::to_array<ExpressionWord>({
    {"frame", TreeNode::Kind::Frame},
    {"line", TreeNode::Kind::Line},
    {"hits", TreeNode::Kind::Hits, true},
    {"address", TreeNode::Kind::HitAddress, true},
    {"value", TreeNode::Kind::HitValue, true},
    {"old", TreeNode::Kind::HitOld, true},
});

const ExpressionWord* find_expression_word(std::string_view name) {
    const auto* const found = std::ranges::find(expression_words, name, &ExpressionWord::name);
    return found == expression_words.end() ? nullptr : found;
}

const Register* register_of_either_cpu(std::string_view name) {
    const Register* which = find_register(name, Processor::M68k);
    return which != nullptr ? which : find_register(name, Processor::Z80);
}

struct SizedName {
    std::string_view stem;
    std::optional<SizeSuffix> size;
};

SizedName split_off_size(std::string_view name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const std::optional<SizeSuffix> size = dot == 0 ? std::nullopt : size_suffix(name.substr(dot));
    return {size ? name.substr(0, dot) : name, size};
}

}  // namespace

// A question mark is an operator, unless it completes the name of a label.
std::optional<Term> ExpressionParser::label_with_question_mark() {
    const std::string_view name = scanner_.name_with_question_marks();
    if (name.find('?') == std::string_view::npos || find_label(name) == nullptr) {
        return std::nullopt;
    }
    scanner_.take(name);
    return quoted(name);
}

Subexpression ExpressionParser::named(std::string_view name) {
    if (const std::optional<Term> term = built_in(name)) {
        return *term;
    }
    const auto [stem, size] = split_off_size(name);
    if (!size || !built_in(stem)) {
        if (std::optional<Subexpression> variable = c_variable(name)) {
            return std::move(*variable);
        }
    }
    if (std::optional<Subexpression> constant = c_constant(name)) {
        return std::move(*constant);
    }
    if (const std::optional<Term> term = label_or_port(name)) {
        return *term;
    }
    if (const std::optional<Term> whole = size ? built_in(stem) : std::nullopt) {
        return with_size(*whole, size);
    }
    if (size && label_or_port(stem)) {
        throw Error{fmt::format("a label has no size; for the memory there, write [{}]{}",
                                printable(stem), name.substr(stem.size()))};
    }
    if (const std::optional<Error> mistake =
            local_out_of_scope("", name.substr(0, name.find('.')))) {
        throw Error{*mistake};
    }
    if (const std::optional<Error> mistake = likely_mistake(stem)) {
        throw Error{*mistake};
    }
    const SymbolTable& symbols = context_.inspector.symbols();
    if (symbols.debug_info() != nullptr) {
        const std::string cause = symbols.find(name, scope()).error().message;
        throw Error{cause.starts_with("no label") ? "no C variable in scope and " + cause : cause};
    }
    fail_to_find(name);
}

Term ExpressionParser::quoted(std::string_view name) {
    const std::optional<Term> term = label_or_port(name);
    if (!term) {
        fail_to_find(name);
    }
    return *term;
}

std::optional<Term> ExpressionParser::built_in(std::string_view name) {
    for (const Processor cpu : {naming_.cpu, context_.cpu}) {
        if (const Register* which = find_register(name, cpu)) {
            return builder_.in_register(*which);
        }
    }
    const ExpressionWord* word = find_expression_word(name);
    if (word == nullptr || names_.local(name)) {
        return std::nullopt;
    }
    // The time is no address, so [frame].w reads the program's variable of that name.
    const bool applies = word->of_a_hit ? context_.in_breakpoint
                                        : !naming_.in_address || find_label(name) == nullptr;
    return applies ? std::optional{builder_.variable(word->kind)} : std::nullopt;
}

Location ExpressionParser::scope() const {
    const Inspector& inspector = context_.inspector;
    const Location at_pc{space_of(naming_.cpu), inspector.pc(naming_.cpu)};
    return inspector.without_mirrors(context_.scope.value_or(at_pc));
}

const Label* ExpressionParser::find_label(std::string_view name) const {
    return context_.inspector.symbols().lookup(name, scope());
}

void ExpressionParser::fail_to_find(std::string_view name) const {
    throw Error{context_.inspector.symbols().find(name, scope()).error()};
}

std::optional<Term> ExpressionParser::label_or_port(std::string_view name) {
    const Label* label = find_label(name);
    const Port* port = find_port(name);
    // A 68000 program's own equate for a port does not hide the Z80's address for it.
    if (port != nullptr && (label == nullptr || label->value == port->address)) {
        const Location where = port->seen_from(space_of(naming_.cpu));
        return builder_.place(where.space, where.address);
    }
    if (label == nullptr) {
        return std::nullopt;
    }
    return label->is_place ? builder_.place(label->where.space, label->value)
                           : builder_.number(label->value);
}

std::optional<Error> ExpressionParser::likely_mistake(std::string_view name) const {
    if (const Register* which = register_of_either_cpu(name)) {
        return Error{fmt::format("{} is a register of the {}; write {}.{}", which->name,
                                 processor_name(which->cpu), space_name(space_of(which->cpu)),
                                 which->name)};
    }
    if (find_expression_word(name) != nullptr) {
        return Error{
            fmt::format("\"{}\" exists only in a breakpoint's condition or message", name)};
    }
    if (whole_number<u32>(name, 16)) {
        return Error{fmt::format("no label is called \"{0}\"; for hex write ${0}", name)};
    }
    const bool is_space = std::ranges::count(all_spaces, to_lower(name), space_name) != 0;
    if (is_space && scanner_.rest().starts_with(':')) {
        return Error{
            fmt::format("{0}: starts an address; to read memory, write [{0}:ADDRESS]", name)};
    }
    return std::nullopt;
}

bool is_expression_word(std::string_view name) {
    return find_expression_word(name) != nullptr;
}

std::string label_in_expression(std::string_view name) {
    const std::string_view stem = split_off_size(name).stem;
    const bool is_plain =
        ExpressionScanner{name}.take_name() == name && register_of_either_cpu(name) == nullptr &&
        register_of_either_cpu(stem) == nullptr && find_expression_word(stem) == nullptr;
    return is_plain ? std::string{name} : fmt::format("`{}`", name);
}

}  // namespace scarab::debugger

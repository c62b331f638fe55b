#include "debugger/expressions/parser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/inspection/ports.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

struct OperatorSymbol {
    std::string_view symbol;
    TreeNode::Kind kind;
    int precedence = 0;
};

// As in C. A symbol comes before any that it starts with.
constexpr auto binary_operators = [] {
    using Kind = TreeNode::Kind;
    return std::to_array<OperatorSymbol>({
        {"||", Kind::Or, 1},
        {"&&", Kind::And, 2},
        {"|", Kind::BitOr, 3},
        {"^", Kind::BitXor, 4},
        {"&", Kind::BitAnd, 5},
        {"==", Kind::Equal, 6},
        {"!=", Kind::NotEqual, 6},
        {"<<", Kind::ShiftLeft, 8},
        {">>", Kind::ShiftRight, 8},
        {"<=", Kind::LessOrEqual, 7},
        {">=", Kind::GreaterOrEqual, 7},
        {"<", Kind::Less, 7},
        {">", Kind::Greater, 7},
        {"+", Kind::Add, 9},
        {"-", Kind::Subtract, 9},
        {"*", Kind::Multiply, 10},
        {"/", Kind::Divide, 10},
        {"%", Kind::Remainder, 10},
    });
}();

constexpr auto prefix_operators = std::to_array<OperatorSymbol>({
    {"-", TreeNode::Kind::Negate},
    {"~", TreeNode::Kind::Complement},
    {"!", TreeNode::Kind::Not},
});

const OperatorSymbol* operator_starting(std::string_view text,
                                        std::span<const OperatorSymbol> table) {
    const auto found = std::ranges::find_if(
        table, [&](const OperatorSymbol& each) { return text.starts_with(each.symbol); });
    return found == table.end() ? nullptr : &*found;
}

}  // namespace

Result<> check_expression_length(std::string_view text) {
    if (text.size() > expression_length_limit) {
        return Error{fmt::format("the text is longer than {} characters", expression_length_limit)};
    }
    return {};
}

ExpressionParser::ExpressionParser(std::string_view text, const ParseContext& context)
    : context_{context},
      scanner_{text},
      naming_{context.cpu},
      innermost_{context.scope ? context.scope->address : context.inspector.pc(Processor::M68k)},
      names_{context.inspector.symbols(), frames()},
      objects_{builder_, context.inspector.symbols().debug_info()} {}

Subexpression ExpressionParser::whole_expression() {
    Subexpression operand = expression();
    scanner_.expect_end();
    return operand;
}

ExpressionParser::Place ExpressionParser::whole_address() {
    const Place place = address(Space::M68k);
    scanner_.expect_end();
    return place;
}

Location ExpressionParser::locate(u32 node, Space space) const {
    const Result<s64> value = evaluate_tree(nodes(), node, context_.inspector, {});
    if (!value) {
        throw Error{value.error()};
    }
    const u32 size = context_.inspector.size_of(space);
    const auto raw = static_cast<u64>(*value);
    if (space != Space::M68k && raw >= size) {
        throw Error{fmt::format("{} is outside {}, which has ${:X} bytes", signed_hex(*value),
                                space_name(space), size)};
    }
    return {space, static_cast<u32>(raw % size)};
}

Subexpression ExpressionParser::nested(Subexpression (ExpressionParser::*part)()) {
    if (++depth_ > expression_nesting_limit) {
        throw Error{
            fmt::format("the expression nests more than {} deep", expression_nesting_limit)};
    }
    Subexpression operand = (this->*part)();
    --depth_;
    return operand;
}

Subexpression ExpressionParser::expression() {
    Subexpression first = operation(1);
    if (!scanner_.take("?")) {
        return first;
    }
    const Term condition = value_of(first);
    const Term if_true = number_of(nested(&ExpressionParser::expression));
    scanner_.expect(":");
    return builder_.choice(condition, if_true, number_of(nested(&ExpressionParser::expression)));
}

Subexpression ExpressionParser::operation(int lowest_precedence) {
    Subexpression left = prefixed();
    while (true) {
        const OperatorSymbol* next = operator_starting(scanner_.rest(), binary_operators);
        if (next == nullptr || next->precedence < lowest_precedence) {
            return left;
        }
        scanner_.take(next->symbol);
        const Term first = number_of(left);
        // What is added to an address is no second address.
        const Naming outer = naming_;
        naming_.in_offset |= next->kind == TreeNode::Kind::Add && first.role != Term::Role::Number;
        const Subexpression right = operation(next->precedence + 1);
        const Term second = number_of(right);
        naming_ = outer;
        left = pointer_arithmetic(next->kind, left, right)
                   .value_or(builder_.binary(next->kind, first, second));
    }
}

Subexpression ExpressionParser::prefixed() {
    if (const OperatorSymbol* prefix = operator_starting(scanner_.rest(), prefix_operators)) {
        scanner_.take(prefix->symbol);
        return builder_.unary(prefix->kind, number_of(nested(&ExpressionParser::prefixed)));
    }
    if (scanner_.take("+")) {
        return nested(&ExpressionParser::prefixed);
    }
    if (std::optional<Subexpression> operand = c_prefixed()) {
        return std::move(*operand);
    }
    const bool is_bare = !scanner_.rest().starts_with('(');
    Subexpression operand = with_postfixes(primary());
    const std::string_view suffix = scanner_.attached_word();
    const std::optional<SizeSuffix> size = scanner_.take_size();
    if (size && operand.object && is_bare) {
        throw Error{
            fmt::format("{0} has a type and takes no size; for the memory there, write [{0}]{1}",
                        operand.object->name, suffix)};
    }
    return size ? with_size(number_of(operand), size) : operand;
}

Subexpression ExpressionParser::parenthesised() {
    const std::string_view after = trimmed(after_brackets(scanner_.rest()));
    const bool is_followed = after.starts_with("->") || after.starts_with('[');
    scanner_.expect("(");
    Subexpression inner = is_followed ? as_value(&ExpressionParser::expression)
                                      : nested(&ExpressionParser::expression);
    scanner_.expect(")");
    return inner;
}

Subexpression ExpressionParser::primary() {
    if (scanner_.rest().starts_with('(')) {
        return parenthesised();
    }
    if (scanner_.take("::")) {
        return owned_variable("");
    }
    if (scanner_.take("[")) {
        return nested(&ExpressionParser::memory);
    }
    if (const std::optional<s64> number = scanner_.take_number()) {
        return builder_.number(*number);
    }
    if (const std::optional<std::string_view> name = scanner_.take_quoted_name()) {
        return quoted(*name);
    }
    if (const std::optional<Term> label = label_with_question_mark()) {
        return *label;
    }
    if (const std::optional<std::string_view> name = scanner_.take_name()) {
        return scanner_.take("::") ? owned_variable(*name) : named(*name);
    }
    scanner_.fail_expecting("a value");
}

// Whoever writes ($FF8000).w means memory, and would be misled by half of the number.
Term ExpressionParser::with_size(const Term& term, std::optional<SizeSuffix> size) {
    if (size && term.fixed) {
        throw Error{"a constant has no size; to read memory, write [ADDRESS].w"};
    }
    return size ? builder_.resized(term, *size) : term;
}

Subexpression ExpressionParser::memory() {
    const Place place = address(space_of(naming_.cpu));
    scanner_.expect("]");
    if (place.term.fixed) {
        const Location where = locate(place.term.node, place.space);
        if (port_at(where) && !peek(context_.inspector.machine(), where)) {
            throw Error{
                fmt::format("{} is a port, and not memory", context_.inspector.describe(where))};
        }
    }
    const SizeSuffix usual{place.space == Space::Z80 ? 8U : 16U};
    return builder_.memory(place.term, place.space, scanner_.take_size().value_or(usual));
}

ExpressionParser::Place ExpressionParser::address(Space usual) {
    const std::optional<Space> prefix = scanner_.take_space();
    if (prefix == Space::Sram && context_.inspector.size_of(Space::Sram) == 0) {
        throw Error{"the cartridge has no save RAM"};
    }
    const Naming outer = naming_;
    naming_.in_address = true;
    // No C variable lies in another space.
    naming_.in_offset = prefix && prefix != Space::M68k;
    for (const Processor cpu : all_processors) {
        naming_.cpu = prefix == space_of(cpu) ? cpu : naming_.cpu;
    }
    const Subexpression operand = expression();
    const Term term = number_of(operand);
    const u32 size = stands_for_its_address(operand) ? operand.object->size() : 0;
    naming_ = outer;
    return {term, prefix.value_or(term.space_or(usual)), size};
}

}  // namespace scarab::debugger

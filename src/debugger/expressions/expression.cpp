#include "debugger/expressions/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "debugger/expressions/parser.hpp"

namespace scarab::debugger {

namespace {

struct FileAndLine {
    std::string_view file;
    int line = 0;
};

std::string_view without_double_quotes(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// An expression has a colon and a number at its end only in `vram:100` and `a ? b:100`. A file's
// name may have a question mark too.
std::optional<FileAndLine> as_file_and_line(std::string_view text, const SourceMap& sources) {
    text = without_double_quotes(trimmed(text));
    const std::size_t colon = text.rfind(':');
    if (colon == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view file = text.substr(0, colon);
    const std::optional<int> line = whole_number<int>(text.substr(colon + 1));
    const bool is_expression =
        std::ranges::count(all_spaces, to_lower(file), space_name) != 0 ||
        (!file.starts_with('"') && file.find('?') != std::string_view::npos &&
         !sources.locate(file, 1));
    if (!line || file.empty() || is_expression) {
        return std::nullopt;
    }
    return FileAndLine{without_double_quotes(file), *line};
}

Target target_of_whole(ExpressionParser& parser, std::string_view text) {
    using Kind = TreeNode::Kind;
    const Subexpression operand = parser.whole_expression();
    if (operand.object) {
        const CObject::Piece& piece = operand.object->pieces[0];
        if (piece.which == nullptr || piece.shift != 0 || operand.object->pieces.size() > 1 ||
            operand.object->bits != 0) {
            throw Error{
                fmt::format("{} is a C variable, and no register", quoted_excerpt(trimmed(text)))};
        }
        return {.in_register = piece.which, .bits = piece.size * 8};
    }
    const TreeNode& root = parser.nodes()[operand.term.node];
    const bool is_resized = root.kind == Kind::ZeroExtend || root.kind == Kind::SignExtend;
    const TreeNode& store = is_resized ? parser.nodes()[root.operands[0]] : root;
    if (store.kind == Kind::Register) {
        const unsigned whole = store.which->bits;
        return {.in_register = store.which,
                .bits = is_resized ? std::min(root.bits, whole) : whole};
    }
    if (store.kind == Kind::Memory && root.bits == store.bits) {
        return {.in_memory = parser.locate(store.operands[0], store.space), .bits = store.bits};
    }
    throw Error{fmt::format("{} is neither a register nor memory, which is written [ADDRESS].w",
                            quoted_excerpt(trimmed(text)))};
}

std::string field_text(const Result<s64>& value, bool decimal) {
    if (!value) {
        return fmt::format("<{}>", value.error().message);
    }
    return decimal ? std::to_string(*value) : signed_hex(*value);
}

}  // namespace

Result<Expression> Expression::parse(std::string_view text, const ParseContext& context) {
    return ExpressionParser::parse_whole<Expression>(text, context, [](ExpressionParser& parser) {
        Expression expression;
        expression.root_ = parser.value_of(parser.whole_expression()).node;
        expression.nodes_ = parser.nodes();
        return expression;
    });
}

Result<s64> Expression::evaluate(const Inspector& inspector, const HitFacts& facts) const {
    return evaluate_tree(nodes_, root_, inspector, facts);
}

Result<Message> Message::parse(std::string_view text, const ParseContext& context) {
    if (const Result<> fits = check_expression_length(text); !fits) {
        return fits.error();
    }
    Message message;
    while (!text.empty()) {
        const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
        if (is_doubled || text[0] != '{') {
            message.tail_ += text[0];
            text.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }
        const std::size_t end = text.find('}');
        if (end == std::string_view::npos) {
            return Error{fmt::format("{} lacks its closing }}", quoted_excerpt(text))};
        }
        Result<Field> field = parse_field(trimmed(text.substr(1, end - 1)), context);
        if (!field) {
            return field.error();
        }
        field->text_before = printable(std::exchange(message.tail_, {}));
        message.fields_.push_back(std::move(*field));
        text.remove_prefix(end + 1);
    }
    message.tail_ = printable(message.tail_);
    return message;
}

// In {a ? b:d} the last letter is the Z80's register.
Result<Message::Field> Message::parse_field(std::string_view text, const ParseContext& context) {
    Result<Expression> expression = Expression::parse(text, context);
    const bool decimal = !expression && text.ends_with(":d");
    if (decimal) {
        expression = Expression::parse(text.substr(0, text.size() - 2), context);
    }
    if (!expression) {
        return expression.error();
    }
    return Field{{}, std::move(*expression), decimal};
}

std::string Message::fill(const Inspector& inspector, const HitFacts& facts) const {
    std::string text;
    for (const Field& field : fields_) {
        text += field.text_before;
        text += field_text(field.expression.evaluate(inspector, facts), field.decimal);
    }
    return text + tail_;
}

Result<Address> parse_address(std::string_view text, const ParseContext& context) {
    return ExpressionParser::parse_whole<Address>(
        text, context, [&](ExpressionParser& parser) -> Result<Address> {
            const SourceMap& sources = context.inspector.symbols().sources();
            if (const std::optional<FileAndLine> source = as_file_and_line(text, sources)) {
                const Result<Location> where = sources.locate(source->file, source->line);
                return where ? Result<Address>{Address{*where}} : where.error();
            }
            const auto [term, space, size] = parser.whole_address();
            return Address{parser.locate(term.node, space), term.fixed, size};
        });
}

Result<Target> parse_target(std::string_view text, const ParseContext& context) {
    return ExpressionParser::parse_whole<Target>(
        text, context, [&](ExpressionParser& parser) { return target_of_whole(parser, text); });
}

}  // namespace scarab::debugger

// The grammar of expressions. What cannot be read is thrown as an `Error`; see `parse_whole`.
#pragma once

#include "debugger/expressions/builder.hpp"
#include "debugger/expressions/expression.hpp"

namespace scarab::debugger {

inline constexpr int expression_nesting_limit = 64;

[[nodiscard]] Result<> check_expression_length(std::string_view text);

class ExpressionParser {
public:
    struct Place {
        Term term;
        Space space = Space::M68k;
    };

    ExpressionParser(std::string_view text, const ParseContext& context)
        : context_{context}, scanner_{text}, naming_{context.cpu} {}

    // Lets `work` read all of `text` through a parser, and gives what it returns or throws.
    template <typename Value>
    static Result<Value> parse_whole(std::string_view text, const ParseContext& context,
                                     auto work) {
        if (const Result<> fits = check_expression_length(text); !fits) {
            return fits.error();
        }
        try {
            ExpressionParser parser{text, context};
            return work(parser);
        } catch (const Error& error) {
            return error;
        }
    }

    // Each reads to the end of the text.
    Term whole_expression();
    Place whole_address();

    [[nodiscard]] const std::vector<TreeNode>& nodes() const { return builder_.nodes(); }
    // Evaluates a node now, as an address.
    [[nodiscard]] Location locate(u32 node, Space space) const;

private:
    // How names are looked up in the part that is being read.
    struct Naming {
        Processor cpu = Processor::M68k;
        bool in_address = false;
    };

    // parser.cpp
    Term expression();
    Term operation(int lowest_precedence);
    Term prefixed();
    Term primary();
    Term memory();
    Place address(Space usual);
    Term with_size(const Term& term, std::optional<SizeSuffix> size);
    Term nested(Term (ExpressionParser::*part)());

    // names.cpp
    std::optional<Term> label_with_question_mark();
    Term named(std::string_view name);
    Term quoted(std::string_view name);
    std::optional<Term> built_in(std::string_view name);
    std::optional<Term> label_or_port(std::string_view name);
    [[nodiscard]] Location scope() const;
    [[nodiscard]] const Label* find_label(std::string_view name) const;
    [[noreturn]] void fail_to_find(std::string_view name) const;
    [[nodiscard]] std::optional<Error> likely_mistake(std::string_view name) const;

    const ParseContext& context_;
    ExpressionScanner scanner_;
    TreeBuilder builder_;
    Naming naming_;
    int depth_ = 0;
};

}  // namespace scarab::debugger

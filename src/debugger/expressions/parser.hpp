// The grammar of expressions. What cannot be read is thrown as an `Error`; see `parse_whole`.
#pragma once

#include "debugger/expressions/c_objects.hpp"
#include "debugger/expressions/expression.hpp"

namespace scarab::debugger {

inline constexpr int expression_nesting_limit = 64;

[[nodiscard]] Result<> check_expression_length(std::string_view text);

// A plain number, or something of a C type that has not been read yet.
struct Subexpression {
    Subexpression(const Term& number) : term{number} {}
    Subexpression(CObject typed) : object{std::move(typed)} {}

    Term term;
    std::optional<CObject> object;
};

class ExpressionParser {
public:
    struct Place {
        Term term;
        Space space = Space::M68k;
        u32 size = 0;  // as in `Address`
    };

    ExpressionParser(std::string_view text, const ParseContext& context);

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
    Subexpression whole_expression();
    Place whole_address();

    Term value_of(const Subexpression& operand);
    // As `value_of`, but an array's address has all the bits that the program would give it.
    Term stored_value(const Subexpression& operand);

    [[nodiscard]] CObjects& objects() { return objects_; }
    [[nodiscard]] const CNames& names() const { return names_; }
    [[nodiscard]] const std::vector<TreeNode>& nodes() const { return builder_.nodes(); }
    // Evaluates a node now, as an address.
    [[nodiscard]] Location locate(u32 node, Space space) const;

private:
    // How names are looked up in the part that is being read.
    struct Naming {
        Processor cpu = Processor::M68k;
        bool in_address = false;
        bool in_offset = false;  // of that address
    };

    // parser.cpp
    Subexpression expression();
    Subexpression operation(int lowest_precedence);
    Subexpression prefixed();
    Subexpression primary();
    Subexpression parenthesised();
    Subexpression memory();
    Place address(Space usual);
    Term with_size(const Term& term, std::optional<SizeSuffix> size);
    Subexpression nested(Subexpression (ExpressionParser::*part)());

    // c_syntax.cpp
    [[nodiscard]] std::span<const CFrame> frames() const;
    [[nodiscard]] bool stands_for_its_address(const Subexpression& operand) const;
    // What it means where it stands: inside an address, a C variable is its address.
    Term number_of(const Subexpression& operand);
    // Reads a part in which C variables are values, even inside an address.
    Subexpression as_value(Subexpression (ExpressionParser::*part)());
    static const CObject& typed(const Subexpression& operand, std::string_view sign);
    // `name` has just been taken, with any members after it.
    std::optional<Subexpression> c_variable(std::string_view name);
    Subexpression owned_variable(std::string_view owner);
    // For a name that only a function's local has. An empty `owner` is any function.
    [[nodiscard]] std::optional<Error> local_out_of_scope(std::string_view owner,
                                                          std::string_view name) const;
    std::optional<Subexpression> c_constant(std::string_view name);
    // In parentheses. Null if none comes next.
    const CType* take_type();
    std::optional<Subexpression> c_prefixed();
    [[nodiscard]] bool member_follows(const CObject& object) const;
    Subexpression with_postfixes(Subexpression operand);
    std::optional<Subexpression> pointer_arithmetic(TreeNode::Kind kind, const Subexpression& left,
                                                    const Subexpression& right);

    // names.cpp
    std::optional<Term> label_with_question_mark();
    Subexpression named(std::string_view name);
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
    CFrame innermost_;
    CNames names_;
    CObjects objects_;
    int depth_ = 0;
};

}  // namespace scarab::debugger

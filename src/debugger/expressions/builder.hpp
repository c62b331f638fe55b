// Makes an expression's nodes, and tracks which of its values are addresses, and where.
#pragma once

#include <optional>
#include <vector>

#include "debugger/expressions/scanner.hpp"
#include "debugger/expressions/tree.hpp"

namespace scarab::debugger {

// A node, and what is known about its value.
struct Term {
    enum class Role : u8 {
        Number,
        Pointer,  // one of the 68000's address registers, give or take an offset
        Label,    // a place on the 68000's bus, give or take an offset
    };

    u32 node = 0;
    bool fixed = true;
    Role role = Role::Number;
    std::optional<Space> label_space{};
    std::optional<Space> source_space{};  // of the CPU whose registers or memory it comes from

    // Where it leads as an address.
    [[nodiscard]] Space space_or(Space usual) const {
        return label_space.value_or(source_space.value_or(usual));
    }
};

class TreeBuilder {
public:
    [[nodiscard]] const std::vector<TreeNode>& nodes() const { return nodes_; }

    Term number(s64 value);
    Term place(Space space, u32 value);
    Term in_register(const Register& which);
    // The time, or a fact about a hit.
    Term variable(TreeNode::Kind kind);
    Term memory(const Term& address, Space space, SizeSuffix size);
    Term resized(Term term, SizeSuffix size);
    Term unary(TreeNode::Kind kind, const Term& operand);
    Term binary(TreeNode::Kind kind, const Term& left, const Term& right);
    Term choice(const Term& condition, const Term& if_true, const Term& if_false);

private:
    u32 add(const TreeNode& node);
    Term comparison(TreeNode::Kind kind, const Term& left, const Term& right);
    Term difference(const Term& left, const Term& right);

    std::vector<TreeNode> nodes_;
    std::vector<u32> steps_;  // to evaluate each; a C value may use an operand several times
};

}  // namespace scarab::debugger

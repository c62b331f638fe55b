#include "debugger/expressions/builder.hpp"

#include <algorithm>

#include "machine/registers.hpp"

namespace scarab::debugger {

namespace {

// The 68000's wins, since `Z80_RAM + mailbox` is on its bus.
std::optional<Space> joint_label_space(const Term& left, const Term& right) {
    return right.label_space == Space::M68k || !left.label_space ? right.label_space
                                                                 : left.label_space;
}

Term term_from_both(u32 node, const Term& left, const Term& right, Term::Role role) {
    return {node, left.fixed && right.fixed, role, joint_label_space(left, right),
            left.source_space ? left.source_space : right.source_space};
}

}  // namespace

u32 TreeBuilder::add(const TreeNode& node) {
    using Kind = TreeNode::Kind;
    constexpr u32 most_steps = 100'000;
    const std::size_t count = node.kind < Kind::Memory     ? 0
                              : node.kind < Kind::Multiply ? 1
                              : node.kind < Kind::Choose   ? 2
                                                           : 3;
    u32 steps = 1;
    for (const u32 operand : std::span{node.operands}.first(count)) {
        steps += steps_[operand];
    }
    if (steps > most_steps) {
        throw Error{"the expression takes too many steps"};
    }
    steps_.push_back(steps);
    nodes_.push_back(node);
    return static_cast<u32>(nodes_.size() - 1);
}

Term TreeBuilder::number(s64 value) {
    return {add({.number = value})};
}

Term TreeBuilder::place(Space space, u32 value) {
    return {.node = add({.number = value}),
            .role = space == Space::M68k ? Term::Role::Label : Term::Role::Number,
            .label_space = space};
}

Term TreeBuilder::in_register(const Register& which) {
    const bool points = which.cpu == Processor::M68k && which.bits > 16 && which.name[0] != 'd';
    return {.node = add({.kind = TreeNode::Kind::Register, .which = &which}),
            .fixed = false,
            .role = points ? Term::Role::Pointer : Term::Role::Number,
            .source_space = space_of(which.cpu)};
}

Term TreeBuilder::variable(TreeNode::Kind kind) {
    return {.node = add({.kind = kind}), .fixed = false};
}

Term TreeBuilder::memory(const Term& address, Space space, SizeSuffix size) {
    const TreeNode read{.kind = TreeNode::Kind::Memory,
                        .operands = {address.node},
                        .bits = size.bits,
                        .space = space};
    Term term{.node = add(read), .fixed = false};
    if (space == Space::M68k || space == Space::Z80) {
        term.source_space = space;
    }
    return size.is_signed ? resized(term, size) : term;
}

Term TreeBuilder::resized(Term term, SizeSuffix size) {
    const auto kind = size.is_signed ? TreeNode::Kind::SignExtend : TreeNode::Kind::ZeroExtend;
    term.node = add({.kind = kind, .operands = {term.node}, .bits = size.bits});
    if (size.bits < 32) {
        term.role = Term::Role::Number;
    }
    return term;
}

Term TreeBuilder::unary(TreeNode::Kind kind, const Term& operand) {
    return {.node = add({.kind = kind, .operands = {operand.node}}),
            .fixed = operand.fixed,
            .source_space = operand.source_space};
}

Term TreeBuilder::binary(TreeNode::Kind kind, const Term& left, const Term& right) {
    using Kind = TreeNode::Kind;
    if (kind >= Kind::Less && kind <= Kind::NotEqual) {
        return comparison(kind, left, right);
    }
    if (kind == Kind::Subtract) {
        return difference(left, right);
    }
    const u32 node = add({.kind = kind, .operands = {left.node, right.node}});
    if (kind == Kind::And || kind == Kind::Or) {
        return {node, left.fixed && right.fixed};
    }
    const auto role = kind == Kind::Add ? std::max(left.role, right.role) : Term::Role::Number;
    return term_from_both(node, left, right, role);
}

// A label has 24 bits, while a register that points at it holds $FFFF8000 or $E0FF8000.
Term TreeBuilder::comparison(TreeNode::Kind kind, const Term& left, const Term& right) {
    using Kind = TreeNode::Kind;
    const auto compared = [&](const Term& side) {
        if (left.role != Term::Role::Label && right.role != Term::Role::Label) {
            return side.node;
        }
        const bool is_bound = side.role == Term::Role::Label && kind < Kind::Equal;
        return is_bound ? unary(Kind::RangeEnd, side).node : resized(side, {24}).node;
    };
    return {add({.kind = kind, .operands = {compared(left), compared(right)}}),
            left.fixed && right.fixed};
}

Term TreeBuilder::difference(const Term& left, const Term& right) {
    using Kind = TreeNode::Kind;
    const bool is_distance = right.role == Term::Role::Label ||
                             (right.role == Term::Role::Pointer && left.role == Term::Role::Label);
    const auto subtracted = [&](const Term& side) {
        if (!is_distance) {
            return side.node;
        }
        return unary(side.role == Term::Role::Label ? Kind::RangeEnd : Kind::Pointer, side).node;
    };
    const u32 node =
        add({.kind = Kind::Subtract, .operands = {subtracted(left), subtracted(right)}});
    Term term = term_from_both(node, left, right, left.role);
    if (right.role != Term::Role::Number || right.label_space) {
        term.role = Term::Role::Number;
        term.label_space = left.label_space == right.label_space ? std::nullopt : left.label_space;
    }
    return term;
}

Term TreeBuilder::choice(const Term& condition, const Term& if_true, const Term& if_false) {
    const u32 node = add({.kind = TreeNode::Kind::Choose,
                          .operands = {condition.node, if_true.node, if_false.node}});
    Term term = term_from_both(node, if_true, if_false, std::max(if_true.role, if_false.role));
    term.fixed = term.fixed && condition.fixed;
    return term;
}

}  // namespace scarab::debugger

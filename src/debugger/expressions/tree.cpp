#include "debugger/expressions/tree.hpp"

#include "debugger/expressions/expression.hpp"

namespace scarab::debugger {

namespace {

// Arithmetic is done on u64, where overflow wraps.
class TreeEvaluator {
public:
    TreeEvaluator(std::span<const TreeNode> nodes, const Inspector& inspector,
                  const HitFacts& facts)
        : nodes_{nodes}, inspector_{inspector}, facts_{facts} {}

    [[nodiscard]] bool divided_by_zero() const { return divided_by_zero_; }

    s64 value_of(u32 index) {
        const TreeNode& node = nodes_[index];
        if (node.kind < Memory) {
            return leaf(node);
        }
        const auto [first, second, third] = node.operands;
        const s64 left = value_of(first);
        switch (node.kind) {
            case And: return left != 0 && value_of(second) != 0;
            case Or: return left != 0 || value_of(second) != 0;
            case Choose: return value_of(left != 0 ? second : third);
            default: break;
        }
        return node.kind < Multiply ? unary(node, left) : binary(node.kind, left, value_of(second));
    }

private:
    using enum TreeNode::Kind;

    static constexpr s64 address_mask = 0xFFFFFF;

    [[nodiscard]] s64 leaf(const TreeNode& node) const {
        switch (node.kind) {
            case Register: return node.which->read(inspector_.machine());
            case Frame: return inspector_.beam().frame;
            case Line: return inspector_.beam().line;
            case Hits: return facts_.hits;
            case HitAddress: return facts_.address;
            case HitValue: return facts_.value;
            case HitOld: return facts_.old;
            default: return node.number;
        }
    }

    [[nodiscard]] s64 unary(const TreeNode& node, s64 value) const {
        const auto raw = static_cast<u64>(value);
        switch (node.kind) {
            case Memory: return inspector_.peek({node.space, static_cast<u32>(raw)}, node.bits / 8);
            case ZeroExtend: return static_cast<s64>(raw & ((u64{1} << node.bits) - 1));
            case SignExtend: return static_cast<s64>(raw << (64 - node.bits)) >> (64 - node.bits);
            case Negate: return static_cast<s64>(-raw);
            case Complement: return ~value;
            case Pointer: return raw >> 32 == 0 ? value & address_mask : value;
            case RangeEnd: return value == 0 ? 0 : static_cast<s64>((raw - 1) & address_mask) + 1;
            default: return value == 0;
        }
    }

    s64 binary(TreeNode::Kind kind, s64 left, s64 right) {
        const auto a = static_cast<u64>(left);
        const auto b = static_cast<u64>(right);
        switch (kind) {
            case Multiply: return static_cast<s64>(a * b);
            case Divide:
            case Remainder: return divide(kind, left, right);
            case Add: return static_cast<s64>(a + b);
            case Subtract: return static_cast<s64>(a - b);
            case ShiftLeft: return b < 64 ? static_cast<s64>(a << b) : 0;
            case ShiftRight: return left >> (b < 64 ? b : 63);
            case Less: return left < right;
            case LessOrEqual: return left <= right;
            case Greater: return left > right;
            case GreaterOrEqual: return left >= right;
            case Equal: return left == right;
            case NotEqual: return left != right;
            case BitAnd: return left & right;
            case BitXor: return left ^ right;
            default: return left | right;
        }
    }

    s64 divide(TreeNode::Kind kind, s64 left, s64 right) {
        if (right == 0) {
            divided_by_zero_ = true;
            return 0;
        }
        // The host would trap on the lowest number over -1.
        if (right == -1) {
            return kind == Divide ? static_cast<s64>(-static_cast<u64>(left)) : 0;
        }
        return kind == Divide ? left / right : left % right;
    }

    std::span<const TreeNode> nodes_;
    const Inspector& inspector_;
    const HitFacts& facts_;
    bool divided_by_zero_ = false;
};

}  // namespace

Result<s64> evaluate_tree(std::span<const TreeNode> nodes, u32 root, const Inspector& inspector,
                          const HitFacts& facts) {
    TreeEvaluator evaluator{nodes, inspector, facts};
    const s64 value = evaluator.value_of(root);
    if (evaluator.divided_by_zero()) {
        return Error{"division by zero"};
    }
    return value;
}

}  // namespace scarab::debugger

// A parsed expression: nodes in one array, each after its operands.
#pragma once

#include <array>
#include <span>

#include "base/location.hpp"
#include "base/result.hpp"

namespace scarab {
struct Register;
}

namespace scarab::debugger {

class Inspector;
struct HitFacts;

struct TreeNode {
    enum class Kind : u8 {
        // No operand.
        Number,
        Register,
        Frame,
        Line,
        Hits,
        HitAddress,
        HitValue,
        HitOld,
        // One.
        Memory,
        ZeroExtend,
        SignExtend,
        Negate,
        Complement,
        Not,
        Pointer,   // a 32-bit value loses its top byte; a negative one stays as it is
        RangeEnd,  // the low 24 bits, except that the end of work RAM is $1000000 and not 0
        // Two.
        Multiply,
        Divide,
        Remainder,
        Add,
        Subtract,
        ShiftLeft,
        ShiftRight,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Equal,
        NotEqual,
        BitAnd,
        BitXor,
        BitOr,
        And,
        Or,
        // Three.
        Choose,
    };

    Kind kind = Kind::Number;
    std::array<u32, 3> operands{};  // indices of nodes
    s64 number = 0;
    const Register* which = nullptr;
    unsigned bits = 0;  // that Memory reads and an extension keeps
    Space space = Space::M68k;
};

// Allocates nothing, and fails only on a division by zero.
[[nodiscard]] Result<s64> evaluate_tree(std::span<const TreeNode> nodes, u32 root,
                                        const Inspector& inspector, const HitFacts& facts);

}  // namespace scarab::debugger

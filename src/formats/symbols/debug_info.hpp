// What a C compiler says about a program's variables and functions. All names are printable.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string_view>

#include "formats/symbols/c_types.hpp"

namespace scarab {

// d0 to d7, then a0 to a7.
inline constexpr unsigned c_register_count = 16;

// A value of 32 bits, worked out in postfix order.
struct FormulaStep {
    enum class Kind : u8 {
        // No operand.
        Number,
        Register,
        FrameBase,
        CallerStack,  // the stack pointer before the call, which DWARF calls the CFA
        // One.
        Read,  // `number` bytes
        // Two.
        Add,
        Subtract,
        Multiply,
        Divide,  // signed, as are the comparisons
        Remainder,
        And,
        Or,
        Xor,
        ShiftLeft,
        ShiftRight,
        ShiftRightSigned,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
    };

    Kind kind = Kind::Number;
    s64 number = 0;
};
using Formula = std::vector<FormulaStep>;

// Some of a variable's bytes.
struct VariablePiece {
    enum class Kind : u8 {
        Missing,
        Memory,    // at the address that `formula` gives
        Register,  // the low bytes of the one that `formula` names
        Value,     // the low bytes of what `formula` gives
    };

    Kind kind = Kind::Missing;
    u32 size = 0;  // 0 for the whole variable
    Formula formula{};
};

struct CodeRange {
    u32 start = 0;
    u32 end = 0;

    [[nodiscard]] bool holds(u32 address) const { return address >= start && address < end; }
};

// Where a variable is while that code runs.
struct Whereabouts {
    CodeRange code;
    std::vector<VariablePiece> pieces;
};

// None if it is optimised out there.
[[nodiscard]] std::span<const VariablePiece> pieces_at(std::span<const Whereabouts> places, u32 pc);

struct CVariable {
    std::string name;
    const CType* type = nullptr;
    std::vector<Whereabouts> places{};
    bool is_parameter = false;
};

// A global, or a static of a file or of a function.
struct CGlobal {
    CVariable variable;
    std::string unit;      // its source file's name, without folder and extension
    std::string function;  // for a static inside one
    // The function or else the unit, with "@2" and so on where that leaves two of one name.
    std::string owner{};
    bool is_external = false;

    // As linked, with all 32 bits.
    [[nodiscard]] std::optional<u32> address() const;
};

// A function's body, a block, or a copy of an inlined function.
struct CScope {
    std::string function{};  // empty for a block
    std::string unit{};      // of that function
    std::vector<CodeRange> code{};
    std::vector<CVariable> variables{};
    std::vector<CScope> inner{};
    bool is_inlined = false;
};

struct CFunction {
    CScope scope;
    CodeRange prologue;  // from its entry, and often empty
    std::vector<Whereabouts> frame_base;

    // Those that hold the address, innermost first.
    [[nodiscard]] std::vector<const CScope*> scopes_at(u32 address) const;
};

// How to find a function's caller from one of its instructions.
struct FrameRules {
    // The stack pointer before the call is this register plus the offset.
    unsigned base_register = 0;
    s64 offset = 0;
    // Where the caller's registers have been saved, from that stack pointer.
    std::array<std::optional<s64>, c_register_count> saved{};
};

struct DebugInfo {
    struct FunctionRange {
        CodeRange code;
        std::size_t function = 0;
    };

    struct NamedConstant {
        const CType* type = nullptr;
        s64 value = 0;
    };

    DebugInfo() = default;
    DebugInfo(const DebugInfo&) = delete;
    DebugInfo& operator=(const DebugInfo&) = delete;

    [[nodiscard]] const CFunction* function_at(u32 address) const;
    [[nodiscard]] std::span<const CGlobal> globals_called(std::string_view name) const;

    std::deque<CType> types;
    // Such as "u16", "unsigned int" and "struct Sprite".
    std::map<std::string, const CType*, std::less<>> type_names;
    std::map<std::string, NamedConstant, std::less<>> enumerators;
    std::vector<CGlobal> globals;  // by name; an external one first
    std::vector<CFunction> functions;
    std::vector<FunctionRange> function_ranges;  // by address
    std::function<std::optional<FrameRules>(u32 address)> frame_rules_at;
};

}  // namespace scarab

// The debugger's expressions: parsed once, with their labels looked up, and then evaluated often.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "debugger/expressions/tree.hpp"
#include "debugger/inspector.hpp"
#include "machine/registers.hpp"

namespace scarab::debugger {

// What `hits`, `address`, `value` and `old` mean in a breakpoint's condition or message.
struct HitFacts {
    s64 hits = 0;
    u32 address = 0;
    u32 value = 0;
    u32 old = 0;
};

struct CFrame;

struct ParseContext {
    Inspector inspector;
    Processor cpu = Processor::M68k;  // whose registers and memory the bare forms mean
    std::optional<Location> scope{};  // where local labels are sought; by default, at that CPU's PC
    bool in_breakpoint = false;       // the names of `HitFacts` exist
    // The one whose C locals are meant, and its callers. With none, it is the one at `scope`.
    const std::vector<CFrame>* frames = nullptr;
};

// Copyable, and free of pointers into the symbols.
class Expression {
public:
    static Result<Expression> parse(std::string_view text, const ParseContext& context);

    // Fails only on a division by zero.
    [[nodiscard]] Result<s64> evaluate(const Inspector& inspector,
                                       const HitFacts& facts = {}) const;

private:
    std::vector<TreeNode> nodes_{TreeNode{}};
    u32 root_ = 0;
};

// Text with each {expression} filled in: as hex, or by {expression:d} as decimal.
class Message {
public:
    static Result<Message> parse(std::string_view text, const ParseContext& context);

    [[nodiscard]] std::string fill(const Inspector& inspector, const HitFacts& facts) const;

private:
    struct Field {
        std::string text_before;
        Expression expression;
        bool decimal = false;
    };

    static Result<Field> parse_field(std::string_view text, const ParseContext& context);

    std::vector<Field> fields_;
    std::string tail_;
};

struct Address {
    Location where;     // inside its space, but with any mirror kept
    bool fixed = true;  // it reads neither registers, memory nor the time
    u32 size = 0;       // of the C variable that it names, if it does
};

// An expression that may start with "z80:", "vram:" and so on, or FILE:LINE. Without such a start
// the space is that of a label in it, or else the 68000's.
[[nodiscard]] Result<Address> parse_address(std::string_view text, const ParseContext& context);

// What can stand left of an assignment: a register, perhaps as d0.w, or memory such as [score].w.
// A C variable counts only while it is in a register.
struct Target {
    const Register* in_register = nullptr;
    Location in_memory{};
    unsigned bits = 0;  // a register keeps its higher ones
};

[[nodiscard]] Result<Target> parse_target(std::string_view text, const ParseContext& context);

// Such as `frame`.
[[nodiscard]] bool is_expression_word(std::string_view name);

// A label's name, in backticks if it would otherwise be read as something else.
[[nodiscard]] std::string label_in_expression(std::string_view name);

}  // namespace scarab::debugger

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <random>

#include "base/text.hpp"
#include "debugger/expressions/rig.hpp"

namespace scarab::debugger {

namespace {

// Wide enough that no operation on two 64-bit values overflows.
__extension__ using Wide = __int128;

// Text with the fewest parentheses that C needs, and the value that it was built to have.
struct Formula {
    std::string text;
    int precedence = 12;
    std::optional<Wide> value;  // none after a division by zero

    [[nodiscard]] std::string bound_at(int least) const {
        return precedence >= least ? text : '(' + text + ')';
    }
};

struct ReferenceOperator {
    const char* symbol;
    int precedence;
    Wide (*apply)(Wide, Wide);
};

Wide shift_factor(Wide count) {
    return Wide{1} << (count < 0 || count > 64 ? 64 : count);
}

constexpr std::array<ReferenceOperator, 18> reference_operators{{
    {"*", 10, [](Wide a, Wide b) { return a * b; }},
    {"/", 10, [](Wide a, Wide b) { return a / b; }},
    {"%", 10, [](Wide a, Wide b) { return a % b; }},
    {"+", 9, [](Wide a, Wide b) { return a + b; }},
    {"-", 9, [](Wide a, Wide b) { return a - b; }},
    {"<<", 8, [](Wide a, Wide b) { return a * shift_factor(b); }},
    {">>", 8, [](Wide a, Wide b) { return a < 0 ? ~(~a / shift_factor(b)) : a / shift_factor(b); }},
    {"<", 7, [](Wide a, Wide b) -> Wide { return a < b; }},
    {"<=", 7, [](Wide a, Wide b) -> Wide { return a <= b; }},
    {">", 7, [](Wide a, Wide b) -> Wide { return a > b; }},
    {">=", 7, [](Wide a, Wide b) -> Wide { return a >= b; }},
    {"==", 6, [](Wide a, Wide b) -> Wide { return a == b; }},
    {"!=", 6, [](Wide a, Wide b) -> Wide { return a != b; }},
    {"&", 5, [](Wide a, Wide b) { return a & b; }},
    {"^", 4, [](Wide a, Wide b) { return a ^ b; }},
    {"|", 3, [](Wide a, Wide b) { return a | b; }},
    {"&&", 2, [](Wide a, Wide b) -> Wide { return a != 0 && b != 0; }},
    {"||", 1, [](Wide a, Wide b) -> Wide { return a != 0 || b != 0; }},
}};

class FormulaMaker {
public:
    explicit FormulaMaker(const ExpressionRig& rig) {
        for (u8& byte : ram_) {
            byte = static_cast<u8>(random_());
        }
        rig.store({Space::M68k, 0xFF0000}, ram_);
        rig.set("d5", d5);
    }

    Formula make(int depth) {
        Formula formula = depth == 0 ? leaf() : branch(depth - 1);
        if (formula.value) {
            formula.value = static_cast<s64>(*formula.value);
        }
        return formula;
    }

private:
    static constexpr u32 d5 = 0x89ABCDEF;

    std::size_t below(std::size_t limit) { return random_() % limit; }

    Formula leaf() {
        const u64 small = below(70);
        const u64 large = below(2) == 0 ? random_() : (u64{1} << 63) - below(2);
        switch (below(7)) {
            case 0: return {fmt::format("${:X}", large), 12, large};
            case 1: return {fmt::format("%{:b}", small), 12, small};
            case 2: return {"d5", 12, d5};
            case 3: return {"d5.sw", 12, static_cast<s16>(d5)};
            case 4: return {fmt::format("0x{:x}", small % 3), 12, small % 3};
            default: return {std::to_string(small), 12, small};
        }
    }

    Formula branch(int depth) {
        const Formula a = make(depth);
        const Wide value = a.value.value_or(0);
        const auto unless_failed = [&](Wide result) {
            return a.value ? std::optional{result} : std::nullopt;
        };
        switch (below(12)) {
            case 0: return {'-' + a.bound_at(11), 11, unless_failed(-value)};
            case 1: return {'~' + a.bound_at(11), 11, unless_failed(~value)};
            case 2: return {'!' + a.bound_at(11), 11, unless_failed(value == 0)};
            case 3:
                return {fmt::format("[$FF0000 | {} & 255].sb", a.bound_at(5)), 12,
                        unless_failed(static_cast<s8>(ram_[static_cast<u8>(value)]))};
            case 4: return choice(a, depth);
            default: return operation(a, make(static_cast<int>(below(depth + 1))));
        }
    }

    Formula choice(const Formula& condition, int depth) {
        const Formula yes = make(depth / 2);
        const Formula no = make(depth / 2);
        return {fmt::format("{}?{}:{}", condition.bound_at(1), yes.text, no.text), 0,
                condition.value ? (*condition.value != 0 ? yes : no).value : std::nullopt};
    }

    Formula operation(const Formula& a, const Formula& b) {
        const auto& [symbol, precedence, apply] = reference_operators[below(18)];
        const std::string_view name = symbol;
        const char* blank = below(2) == 0 ? " " : "";
        Formula result{a.bound_at(precedence) + blank + symbol + blank + b.bound_at(precedence + 1),
                       precedence, std::nullopt};
        if (a.value && name == (*a.value == 0 ? "&&" : "||")) {
            result.value = *a.value != 0;
        } else if (a.value && b.value && (*b.value != 0 || (name != "/" && name != "%"))) {
            result.value = apply(*a.value, *b.value);
        }
        return result;
    }

    std::mt19937_64 random_{68000};
    Bytes ram_ = Bytes(256);
};

std::string random_expression_text(std::mt19937& random) {
    constexpr std::array pieces{
        "d0",  "a0", "z80.hl", "af'", "buffer", "mailbox", "@loop", "PSG",  "frame",
        "old", "1",  "0",      "$FF", "%",      "$",       "0x",    "'",    "`",
        "\"",  "(",  ")",      "[",   "]",      "{",       "}",     "?",    ":",
        ":d",  ".",  ".w",     ".sb", "+",      "-",       "/",     "<<",   "==",
        "<",   "&&", "~",      " ",   "vram:",  "z80:",    "sram:", "a.s:3"};
    std::string text;
    for (auto count = random() % 9; count > 0; --count) {
        if (random() % 16 == 0) {
            text += static_cast<char>(random());
        } else {
            text += pieces[random() % pieces.size()];
        }
    }
    return text;
}

}  // namespace

TEST_CASE_METHOD(ExpressionRig, "Random formulas have the value that C gives", "[expression]") {
    FormulaMaker maker{*this};
    for (int round = 0; round < 5000; ++round) {
        const Formula formula = maker.make(round % 7);
        INFO(formula.text);
        if (formula.value) {
            REQUIRE(value(formula.text) == static_cast<s64>(*formula.value));
        } else {
            REQUIRE(error(formula.text) == "division by zero");
        }
    }
}

TEST_CASE_METHOD(ExpressionRig, "Random text gives a result or a printable error", "[expression]") {
    context.in_breakpoint = true;
    std::mt19937 random{80};
    int accepted = 0;
    for (int round = 0; round < 10000; ++round) {
        const std::string text = random_expression_text(random);
        const Result<Message> message = Message::parse(text, context);
        const Result<Target> target = parse_target(text, context);
        const std::string said =
            error(text) + address(text) + (target ? "" : target.error().message) +
            (message ? message->fill(context.inspector, {}) : message.error().message);
        accepted += evaluate(text) ? 1 : 0;
        INFO(text);
        REQUIRE(said == printable(said));
    }
    CHECK(accepted > 200);
}

TEST_CASE_METHOD(ExpressionRig, "The time that a condition takes", "[.][benchmark]") {
    const Expression condition = *Expression::parse("a0 != buffer && [buffer+4].w < 100", context);
    constexpr int rounds = 10'000'000;
    s64 held = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < rounds; ++round) {
        held += *condition.evaluate(context.inspector);
    }
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    fmt::print("{:.0f} ns for each evaluation\n", time.count() / rounds);
    CHECK(held == rounds);
}

}  // namespace scarab::debugger

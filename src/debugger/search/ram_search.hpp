// Finds a variable by narrowing: each step keeps the places whose value has behaved as it says.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "debugger/inspector.hpp"

namespace scarab::debugger {

struct RamShape {
    Space space = Space::M68k;  // work RAM, Z80 RAM or save RAM
    unsigned size = 2;          // 1, 2 or 4 bytes
    bool is_signed = false;

    bool operator==(const RamShape&) const = default;
};

struct RamTest {
    enum class Kind : u8 { Changed, Same, Less, Greater, Equal, Unequal, By };

    Kind kind = Kind::Changed;
    // Less and Greater compare with it, or else with the value at the last step. By is the signed
    // difference from that.
    std::optional<s64> number{};

    [[nodiscard]] bool needs_number() const { return kind >= Kind::Equal; }
    [[nodiscard]] bool takes_number() const { return kind >= Kind::Less; }
};

// As commands spell them, in the order of `RamTest::Kind`.
inline constexpr std::array<std::string_view, 7> ram_test_words{
    "changed", "same", "less", "greater", "equal", "not", "by"};

class RamSearch {
public:
    static constexpr std::size_t most_undone = 64;

    struct Candidate {
        Location where;
        s64 value = 0;
        s64 before = 0;  // at the last step
    };

    // Every place is a candidate again. It can be undone, like a step.
    Result<> start(const Inspector& inspector, const RamShape& shape);
    Result<> narrow(const Inspector& inspector, const RamTest& test);
    Result<> undo();

    [[nodiscard]] bool has_begun() const { return !steps_.empty(); }
    [[nodiscard]] bool can_undo() const { return steps_.size() > 1; }
    [[nodiscard]] RamShape shape() const { return has_begun() ? steps_.back().shape : RamShape{}; }
    [[nodiscard]] s64 count() const { return has_begun() ? std::ssize(steps_.back().offsets) : 0; }
    [[nodiscard]] Candidate candidate(const Inspector& inspector, s64 index) const;
    // The steps since the start, such as "less, same, by -1".
    [[nodiscard]] std::string story() const { return has_begun() ? steps_.back().story : ""; }

private:
    struct Step {
        RamShape shape;
        Location start;
        Bytes memory;
        std::vector<u16> offsets;
        std::string story;

        [[nodiscard]] s64 value_of(u32 raw) const;
        [[nodiscard]] s64 value_at(u32 offset) const;
    };

    void push(Step step);

    std::deque<Step> steps_;
};

}  // namespace scarab::debugger

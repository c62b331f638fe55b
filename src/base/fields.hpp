// Named access to machine state. A state struct lists its members once:
//
//     static void fields(auto& self, auto& visit) {
//         visit("count", self.count, Bits{10});
//         visit("mode", self.mode, Between{Mode::Off, Mode::Once});
//         visit("operators", self.operators);
//     }
//
// A member is an integer, bool or enum, a struct with `fields`, or a std::array of any of these.
// A bound says which values the chip can hold, and is needed wherever another would be unsafe.
#pragma once

#include <array>
#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/integers.hpp"

namespace scarab {

// Both ends are included.
struct Between {
    s64 lowest = std::numeric_limits<s64>::min();
    s64 highest = std::numeric_limits<s64>::max();

    constexpr Between() = default;
    constexpr Between(auto low, auto high)
        : lowest{static_cast<s64>(low)}, highest{static_cast<s64>(high)} {}
};

// An unsigned value of that width.
struct Bits : Between {
    constexpr explicit Bits(int width) : Between{0, (s64{1} << width) - 1} {}
};

// One number or array of numbers, under its full name such as "fm.channels[2].feedback".
struct Field {
    std::string name;
    std::vector<s64> values;
    Between bound;

    [[nodiscard]] bool in_bounds() const;
};

namespace detail {

template <typename T>
concept Number = std::is_integral_v<T> || std::is_enum_v<T>;

// Calls `leaf(name, span of numbers, bound)` for everything below a member.
template <typename Leaf>
struct FieldWalker {
    Leaf& leaf;
    std::string prefix;

    template <typename Member>
    void operator()(std::string_view name, Member& member, Between bound = {}) {
        const std::string path = prefix + std::string{name};
        if constexpr (Number<Member>) {
            leaf(path, std::span<Member>{&member, 1}, bound);
        } else if constexpr (requires { member.data(); }) {
            using Element = std::remove_reference_t<decltype(member[0])>;
            if constexpr (Number<Element>) {
                leaf(path, std::span<Element>{member}, bound);
            } else {
                for (std::size_t i = 0; i < member.size(); ++i) {
                    (*this)(std::string{name} + '[' + std::to_string(i) + ']', member[i], bound);
                }
            }
        } else {
            FieldWalker inner{leaf, path + '.'};
            Member::fields(member, inner);
        }
    }
};

}  // namespace detail

template <typename State, typename Leaf>
void walk_fields(State& state, Leaf leaf) {
    detail::FieldWalker<Leaf> walker{leaf, {}};
    State::fields(state, walker);
}

template <typename State>
[[nodiscard]] std::vector<Field> list_fields(const State& state) {
    std::vector<Field> list;
    walk_fields(state, [&](const std::string& name, auto numbers, Between bound) {
        Field& field = list.emplace_back(Field{name, {}, bound});
        for (const auto number : numbers) {
            field.values.push_back(static_cast<s64>(number));
        }
    });
    return list;
}

// Two lists of one type. Gives text such as "vdp.vram[18]: 0 and 255".
[[nodiscard]] std::optional<std::string> first_difference(std::span<const Field> left,
                                                          std::span<const Field> right);

}  // namespace scarab

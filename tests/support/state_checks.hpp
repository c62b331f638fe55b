#pragma once

#include <type_traits>

#include "base/fields.hpp"
#include "support/catch.hpp"

namespace scarab::test {

// Give it a state that has been in use: a member missing from `fields` shows only when it differs
// from its default.
template <typename State>
void check_field_list(const State& state) {
    static_assert(std::is_trivially_copyable_v<State>);
    const std::vector<Field> fields = list_fields(state);
    for (const Field& field : fields) {
        INFO(field.name);
        CHECK(field.in_bounds());
    }

    State rebuilt{};
    auto next = fields.begin();
    walk_fields(rebuilt, [&]<typename T>(const std::string&, std::span<T> numbers, Between) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            numbers[i] = static_cast<T>(next->values[i]);
        }
        ++next;
    });
    CHECK((rebuilt == state));
}

}  // namespace scarab::test

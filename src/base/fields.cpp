#include "base/fields.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarab {

bool Field::in_bounds() const {
    return std::ranges::all_of(
        values, [&](s64 value) { return value >= bound.lowest && value <= bound.highest; });
}

std::optional<std::string> first_difference(std::span<const Field> left,
                                            std::span<const Field> right) {
    for (std::size_t i = 0; i < left.size(); ++i) {
        const std::vector<s64>& values = left[i].values;
        const auto [ours, theirs] = std::ranges::mismatch(values, right[i].values);
        if (ours != values.end()) {
            const std::string index =
                values.size() > 1 ? fmt::format("[{}]", ours - values.begin()) : "";
            return fmt::format("{}{}: {} and {}", left[i].name, index, *ours, *theirs);
        }
    }
    return std::nullopt;
}

}  // namespace scarab

#pragma once

#include <optional>
#include <string_view>

#include "base/integers.hpp"

namespace scarab::script {

// 0xAARRGGBB, from "#RRGGBB", "#AARRGGBB" or a name of CSS in any letter case.
[[nodiscard]] std::optional<u32> colour_named(std::string_view name);

}  // namespace scarab::script

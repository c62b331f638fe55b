#pragma once

#include <span>

#include "base/integers.hpp"

namespace scarab {

// `so_far` is that of the bytes before these.
[[nodiscard]] u32 crc32_of(std::span<const u8> bytes, u32 so_far = 0);

}  // namespace scarab

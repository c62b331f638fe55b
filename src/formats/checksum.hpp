#pragma once

#include <span>
#include <vector>

#include "base/integers.hpp"

namespace scarab {

// `so_far` is that of the bytes before these.
[[nodiscard]] u32 crc32_of(std::span<const u8> bytes, u32 so_far = 0);

// Gives what `crc32_of` does. It is quicker for a memory that has changed little since the last
// call, of which it keeps a copy.
class RepeatedCrc32 {
public:
    [[nodiscard]] u32 of(std::span<const u8> bytes, u32 so_far = 0);

private:
    std::vector<u8> seen_;
    std::vector<u32> block_crcs_;
};

}  // namespace scarab

#include "formats/checksum.hpp"

#include <zlib.h>

#include <algorithm>

namespace scarab {

u32 crc32_of(std::span<const u8> bytes, u32 so_far) {
    return static_cast<u32>(crc32_z(so_far, bytes.data(), bytes.size()));
}

u32 RepeatedCrc32::of(std::span<const u8> bytes, u32 so_far) {
    constexpr std::size_t block_size = 2048;
    static const uLong append_block = crc32_combine_gen(block_size);
    const std::size_t blocks = bytes.size() / block_size;
    const bool is_new = blocks != block_crcs_.size();
    block_crcs_.resize(blocks);
    seen_.resize(blocks * block_size);
    for (std::size_t index = 0; index < blocks; ++index) {
        const auto block = bytes.subspan(index * block_size, block_size);
        u8* const seen = &seen_[index * block_size];
        if (is_new || !std::equal(block.begin(), block.end(), seen)) {
            std::copy(block.begin(), block.end(), seen);
            block_crcs_[index] = crc32_of(block);
        }
        so_far = static_cast<u32>(crc32_combine_op(so_far, block_crcs_[index], append_block));
    }
    return crc32_of(bytes.subspan(seen_.size()), so_far);
}

}  // namespace scarab

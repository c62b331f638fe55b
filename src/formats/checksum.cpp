#include "formats/checksum.hpp"

#include <zlib.h>

namespace scarab {

u32 crc32_of(std::span<const u8> bytes, u32 so_far) {
    return static_cast<u32>(crc32_z(so_far, bytes.data(), bytes.size()));
}

}  // namespace scarab

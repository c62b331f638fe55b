// IPS and BPS patches.
#pragma once

#include <span>

#include "base/files.hpp"

namespace scarab {

// `file` is a patch, or an archive that holds one. An error gives the cause alone.
Result<Bytes> apply_rom_patch(std::span<const u8> image, std::span<const u8> file,
                              std::size_t size_limit);

}  // namespace scarab

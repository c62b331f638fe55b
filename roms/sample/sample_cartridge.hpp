#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace scarab {

// The sample cartridge's image. Empty when Scarab was built without the assemblers.
std::span<const std::uint8_t> sample_rom();

// Its symbols as `nm -n` prints them. Empty when the image is.
std::string_view sample_symbols();

}  // namespace scarab

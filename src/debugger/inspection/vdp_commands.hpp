// What a value means to the VDP's control port.
#pragma once

#include <string>

#include "base/integers.hpp"

namespace scarab::debugger {

// Such as "VDP register 15 (increment) = $02". Empty for half of an address command.
[[nodiscard]] std::string vdp_word_text(u16 word);

// Two register writes, or a command such as "VRAM write at $C000".
[[nodiscard]] std::string vdp_long_text(u32 words);

}  // namespace scarab::debugger

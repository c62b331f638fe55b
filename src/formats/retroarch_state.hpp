// The wrapping that RetroArch puts round a core's save state.
#pragma once

#include "base/files.hpp"

namespace scarab {

[[nodiscard]] bool is_retroarch_state(std::span<const u8> file);

// What the core wrote. An error gives the cause alone.
Result<Bytes> unwrap_retroarch_state(std::span<const u8> file);

}  // namespace scarab

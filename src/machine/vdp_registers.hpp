#pragma once

#include "machine/registers.hpp"

namespace scarab {

// `find_register` knows the VDP's as vdp0 to vdp23. They count as the 68000's, which writes them.
[[nodiscard]] constexpr bool is_vdp_register(const Register& which) {
    return which.name.starts_with("vdp");
}

}  // namespace scarab

#pragma once

#include "base/integers.hpp"

namespace scarab {

enum class PadKind : u8 { ThreeButton, SixButton };

[[nodiscard]] constexpr int button_count(PadKind kind) {
    return kind == PadKind::SixButton ? 6 : 3;
}

}  // namespace scarab

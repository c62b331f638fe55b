#pragma once

#include "base/integers.hpp"

namespace scarab {

enum class PadKind : u8 { ThreeButton, SixButton };

}  // namespace scarab

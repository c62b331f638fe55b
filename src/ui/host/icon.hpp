#pragma once

#include <span>

#include "base/integers.hpp"

namespace scarab::ui {

// The bytes of packaging/scarab.bmp.
[[nodiscard]] std::span<const u8> icon_file();

}  // namespace scarab::ui

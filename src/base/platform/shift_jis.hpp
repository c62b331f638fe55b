#pragma once

#include <string>

namespace scarab::platform {

// It leaves out what is not Shift JIS, which includes ASCII.
[[nodiscard]] std::string shift_jis_to_utf8(std::string text);

}  // namespace scarab::platform

#pragma once

#include <string>
#include <string_view>

namespace scarab {

// Text from a file, with '?' for each control character, so that it cannot steer a terminal.
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace scarab

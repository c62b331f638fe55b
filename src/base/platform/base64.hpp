// Base64, from the C library's resolver. What includes this links with `resolv`.
#pragma once

#include <netinet/in.h>
#include <resolv.h>

#include <optional>
#include <string>

#include "base/files.hpp"

namespace scarab::platform {

[[nodiscard]] inline std::string to_base64(std::span<const u8> bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(b64_ntop(bytes.data(), bytes.size(), text.data(), text.size()));
    return text;
}

[[nodiscard]] inline std::optional<Bytes> from_base64(const std::string& text) {
    Bytes bytes(text.size() + 1);
    const int size = b64_pton(text.c_str(), bytes.data(), bytes.size());
    return size < 0 ? std::nullopt : std::optional{Bytes{bytes.begin(), bytes.begin() + size}};
}

}  // namespace scarab::platform

// `scarab unpack`.
#pragma once

#include <filesystem>
#include <optional>

#include "formats/packed/packed.hpp"

namespace scarab::cli {

struct UnpackRequest {
    std::filesystem::path file;
    std::optional<std::filesystem::path> output;  // none for a scan
    std::optional<u32> at;
    std::optional<packed::Format> format;
    std::optional<u16> key;
    std::optional<u32> length;
    bool json = false;
};

Result<> unpack(const UnpackRequest& request);

}  // namespace scarab::cli

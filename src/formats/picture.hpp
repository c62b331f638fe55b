#pragma once

#include <vector>

#include "base/files.hpp"

namespace scarab {

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<u32> pixels;  // 0x00RRGGBB, row by row

    bool operator==(const Picture&) const = default;
};

// FNV-1a over the colours numbered in order of first appearance, so that emulators with different
// colour levels agree.
[[nodiscard]] u64 picture_hash(const Picture& picture);

Result<> write_png(const std::filesystem::path& path, const Picture& picture);

}  // namespace scarab

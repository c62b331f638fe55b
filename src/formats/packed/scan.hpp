// Looks for packed blocks. RNC is known by its header and checksums; any other find is a guess.
#pragma once

#include <functional>
#include <vector>

#include "formats/packed/packed.hpp"

namespace scarab::packed {

struct Find {
    std::size_t offset = 0;
    Format format = Format::Rnc1;
    std::size_t packed_size = 0;
    std::size_t size = 0;
    bool needs_key = false;

    [[nodiscard]] bool is_guess() const { return !is_rnc(format); }
    bool operator==(const Find&) const = default;
};

// In order, and none overlaps another. `progress` is told how far it has come, every
// millisecond or so.
[[nodiscard]] std::vector<Find> scan(std::span<const u8> file,
                                     const std::function<void(std::size_t)>& progress = {});

// The likeliest block to start at a place where the user expects one.
[[nodiscard]] std::optional<Find> identify(std::span<const u8> file, std::size_t offset);

}  // namespace scarab::packed

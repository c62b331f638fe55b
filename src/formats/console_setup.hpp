// What must be known of a console, beside its ROM, to switch on the same one again.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "formats/region.hpp"

namespace scarab {

// A ROM as a demo or a state names it.
struct RomIdentity {
    std::string title;  // printable UTF-8, from the header; both may be empty
    std::string serial;
    u32 crc32 = 0;  // of the plain image, with any patch applied

    bool operator==(const RomIdentity&) const = default;
};

// What work RAM, Z80 RAM and video memory hold at first.
struct PowerOn {
    std::optional<u32> random_seed;  // none for zeros

    // "zero", "random" or "random:SEED"; a bare "random" is seed 1.
    [[nodiscard]] static std::optional<PowerOn> parse(std::string_view text);
    [[nodiscard]] std::string text() const;

    bool operator==(const PowerOn&) const = default;
};

}  // namespace scarab

// What each part of VRAM is used as.
#pragma once

#include <optional>

#include "debugger/video/video_state.hpp"

namespace scarab::debugger::video {

// The first five are tables. `Other` is data that nothing shows at present.
enum class Use : u8 {
    PlaneA,
    PlaneB,
    Window,
    SpriteTable,
    ScrollTable,
    PlaneTiles,
    SpriteTiles,
    Other
};

inline constexpr std::array all_uses{Use::PlaneA,      Use::PlaneB,      Use::Window,
                                     Use::SpriteTable, Use::ScrollTable, Use::PlaneTiles,
                                     Use::SpriteTiles, Use::Other};

// "sprite-table", for JSON.
[[nodiscard]] const char* use_word(Use use);
// "Sprite table".
[[nodiscard]] const char* use_title(Use use);

struct Uses {
    u8 flags = 0;

    [[nodiscard]] static constexpr Uses only(Use use) {
        return {static_cast<u8>(1U << static_cast<unsigned>(use))};
    }
    [[nodiscard]] constexpr bool has(Use use) const { return (flags & only(use).flags) != 0; }
    // A table with anything else. Planes and sprites may share a tile.
    [[nodiscard]] bool overlap() const;
    // "Plane A and sprite table", or "Empty".
    [[nodiscard]] std::string text() const;
    // 0xAARRGGBB.
    [[nodiscard]] u32 colour() const;

    bool operator==(const Uses&) const = default;
};

struct VramRange {
    u32 address = 0;
    u32 size = 0;
    Uses uses;
};

struct VramMap {
    static constexpr u32 block_size = 32;
    static constexpr u32 blocks_in_row = 64;

    // Only what the VDP reads counts: of the window the part on the screen, and of the scroll table
    // the entries of the present mode.
    std::array<Uses, vdp::vram_size / block_size> blocks{};
    std::array<u32, 5> tables{};  // their addresses, by `Use`

    // Nothing for what is no table.
    [[nodiscard]] std::optional<u32> address_of(Use use) const;
    [[nodiscard]] u32 size_of(Use use) const;
    // From the first byte to the last, each as long as its uses stay the same.
    [[nodiscard]] std::vector<VramRange> ranges() const;
    [[nodiscard]] std::vector<VramRange> overlaps() const;
    // A square for each block.
    [[nodiscard]] IndexedPicture picture() const;
};

[[nodiscard]] VramMap vram_map_of(const State& state);

}  // namespace scarab::debugger::video

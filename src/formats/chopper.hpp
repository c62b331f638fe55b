// The sprite frames of Virgin's Chopper tool, as in Aladdin. Errors give the cause alone.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/indexed_picture.hpp"

namespace scarab::chopper {

inline constexpr std::size_t most_frames = 16'384;
inline constexpr std::size_t most_parts = 128;

// One of the VDP's sprites. Areas are in pixels from the frame's origin, and places are offsets in
// the ROM.
struct Part {
    PixelArea area;
    u32 shape = 0;
    u32 tiles = 0;  // column by column
};

struct Frame {
    u32 offset = 0;
    PixelArea collision;
    std::vector<Part> parts;  // the first is in front

    [[nodiscard]] u32 size() const { return static_cast<u32>(6 + 12 * parts.size()); }
    [[nodiscard]] PixelArea bounds() const;
};

struct Table {
    u32 offset = 0;
    std::vector<u32> frames;
};

[[nodiscard]] std::optional<Frame> read_frame(std::span<const u8> rom, u32 offset);
// It ends at the first pointer that leads to no frame. Without an offset it is looked for where
// the games have it.
Result<Table> read_table(std::span<const u8> rom, std::optional<u32> offset = {});

// The `canvas` of a frame that was read from that ROM.
[[nodiscard]] IndexedPicture draw_frame(std::span<const u8> rom, const Frame& frame,
                                        const PixelArea& canvas, std::vector<u32> colours);

}  // namespace scarab::chopper

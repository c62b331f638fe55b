#include "formats/chopper.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace scarab::chopper {

namespace {

constexpr int origin = 0x80;
constexpr u32 tile_size = tile_width * bytes_per_tile_row;

bool holds(std::span<const u8> rom, u64 offset, u64 length) {
    return offset + length <= rom.size();
}

// A part and its shape are made of the words that set up its DMA, whose registers mark them.
std::optional<Part> read_part(std::span<const u8> rom, const u8* record) {
    constexpr int largest_side = 32;
    const u32 shape = load_be16(record);
    if (record[4] != 0x95 || record[6] != 0x96 || record[8] != 0x97 || !holds(rom, shape, 10) ||
        rom[shape] != 0x93 || rom[shape + 2] != 0x94) {
        return std::nullopt;
    }
    const auto whole_tiles = [](int pixels) { return (pixels + 7) / tile_width * tile_width; };
    const PixelArea area{record[2] - origin, record[3] - origin, whole_tiles(rom[shape + 8]),
                         whole_tiles(rom[shape + 9])};
    const u32 tiles = 2 * (record[9] << 16 | record[7] << 8 | record[5]);
    if (std::min(area.width, area.height) == 0 ||
        std::max(area.width, area.height) > largest_side ||
        !holds(rom, tiles, area.width * area.height / 2)) {
        return std::nullopt;
    }
    return Part{area, shape, tiles};
}

std::optional<Frame> frame_of_pointer(std::span<const u8> rom, u64 offset) {
    return holds(rom, offset, 4) ? read_frame(rom, load_be32(&rom[offset])) : std::nullopt;
}

// Eight pointers, each to where the frame before ends.
bool starts_table(std::span<const u8> rom, u32 offset) {
    u32 next = 0;
    for (u32 index = 0; index < 8; ++index) {
        const auto frame = frame_of_pointer(rom, offset + 4 * index);
        if (!frame || (index != 0 && frame->offset != next)) {
            return false;
        }
        next = frame->offset + frame->size();
    }
    return true;
}

}  // namespace

PixelArea Frame::bounds() const {
    PixelArea all = parts.front().area;
    for (const Part& part : parts) {
        const int right = std::max(all.x + all.width, part.area.x + part.area.width);
        const int bottom = std::max(all.y + all.height, part.area.y + part.area.height);
        all.x = std::min(all.x, part.area.x);
        all.y = std::min(all.y, part.area.y);
        all.width = right - all.x;
        all.height = bottom - all.y;
    }
    return all;
}

std::optional<Frame> read_frame(std::span<const u8> rom, u32 offset) {
    if (!holds(rom, offset, 6)) {
        return std::nullopt;
    }
    const u8* const header = &rom[offset];
    const u32 count = load_be16(header) + 1;
    if (count > most_parts || !holds(rom, offset, 6 + 12 * count)) {
        return std::nullopt;
    }
    Frame frame{offset,
                {header[2] - origin, header[3] - origin, std::max(header[4] - header[2], 0),
                 std::max(header[5] - header[3], 0)},
                {}};
    for (u32 index = 0; index < count; ++index) {
        const auto part = read_part(rom, header + 6 + 12 * index);
        if (!part) {
            return std::nullopt;
        }
        frame.parts.push_back(*part);
    }
    return frame;
}

Result<Table> read_table(std::span<const u8> rom, std::optional<u32> offset) {
    for (u32 place = 0x200; !offset && place < 0x1000; place += 2) {
        offset = starts_table(rom, place) ? std::optional{place} : std::nullopt;
    }
    if (!offset) {
        return Error{"no table of Chopper frames starts between $200 and $1000"};
    }
    Table table{*offset, {}};
    while (table.frames.size() < most_frames) {
        const auto frame = frame_of_pointer(rom, *offset + 4 * table.frames.size());
        if (!frame) {
            break;
        }
        table.frames.push_back(frame->offset);
    }
    if (table.frames.empty()) {
        return Error{fmt::format("there is no pointer to a Chopper frame at ${:06X}", *offset)};
    }
    return table;
}

IndexedPicture draw_frame(std::span<const u8> rom, const Frame& frame, const PixelArea& canvas,
                          std::vector<u32> colours) {
    auto picture = IndexedPicture::blank(canvas.width, canvas.height, std::move(colours));
    for (std::size_t index = frame.parts.size(); index-- > 0;) {
        const Part& part = frame.parts[index];
        const u32 column_size = part.area.height / tile_width * tile_size;
        for (int column = 0; column < part.area.width / tile_width; ++column) {
            picture.draw_tile(rom.subspan(part.tiles + column * column_size, column_size),
                              part.area.x - canvas.x + column * tile_width, part.area.y - canvas.y,
                              {.skips_clear = true});
        }
    }
    return picture;
}

}  // namespace scarab::chopper

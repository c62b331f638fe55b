#include "ui/workspace/pixel_inquiry.hpp"

#include <fmt/core.h>

#include <utility>

#include "debugger/pixels/who_drew.hpp"
#include "formats/indexed_picture.hpp"

namespace scarab::ui {

namespace {

namespace pixels = debugger::pixels;

// The sprite's other tiles are taken to lie round it as they do in VRAM.
MarkedTile tile_at(u32 offset, const pixels::LayerDot& shown) {
    constexpr u32 tile_size = tile_width * bytes_per_tile_row;
    const u32 before = (shown.tile - TileName{shown.name}.tile()) * tile_size;
    const bool is_interlaced = shown.tile_address != shown.tile * tile_size;
    if (is_interlaced || before > offset) {
        return {offset, offset};
    }
    return {offset - before, offset, shown.columns, shown.rows};
}

std::vector<ViewerLink> links_to_rom(const pixels::Section& section,
                                     const pixels::PixelOrigin& origin) {
    using enum ViewerLink::Viewer;
    using enum pixels::Section::Topic;
    const pixels::LayerDot& shown = origin.dot.shown;
    const auto& rom = (section.topic == Tile      ? *origin.pattern
                       : section.topic == Placing ? *origin.placing
                                                  : origin.colour)
                          .rom;
    if (!rom || section.answer.remark.empty()) {
        return {};
    }
    if (section.topic == Tile && rom->is_plain) {
        MarkedTile tile =
            tile_at(rom->where.address - (shown.byte_address - shown.tile_address), shown);
        const Location start{Space::M68k, std::exchange(tile.first, 0)};
        tile.marked -= start.address;
        return {{Graphics, start, "Show the tiles in the ROM", shown.colour / 16, {}, tile}};
    }
    if (const auto& package = rom->package) {
        const auto tile =
            section.topic == Tile ? std::optional{tile_at(package->position, shown)} : std::nullopt;
        return {{Graphics, package->start, "Show its tiles", shown.colour / 16, package->unpacked,
                 tile},
                {Unpack, package->start, "Unpack it"},
                {Memory, package->start, "Show its bytes"}};
    }
    std::vector<ViewerLink> links{{Memory, rom->where, "Show those bytes"}};
    if (section.topic == Tile && rom->read_from) {
        links.push_back({Unpack, *rom->read_from, "Try to unpack from where it began"});
    }
    return links;
}

std::vector<ViewerLink> links_to_viewers(const pixels::LayerDot& shown) {
    using enum ViewerLink::Viewer;
    std::vector<ViewerLink> links;
    if (shown.layer == pixels::LayerKind::Sprite) {
        links.push_back({Sprites, {.address = static_cast<u32>(shown.sprite)}, "Sprite"});
    } else if (shown.layer != pixels::LayerKind::Backdrop) {
        links.push_back({Planes, {Space::Vram, shown.name_address}, "Cell"});
    }
    if (shown.layer != pixels::LayerKind::Backdrop) {
        links.push_back({Tiles, {Space::Vram, shown.tile_address}, "Tile"});
    }
    links.push_back({Palettes, {.address = shown.colour}, "Colour"});
    return links;
}

// Each part's way into the ROM comes first, since that is what is mostly asked for.
Findings findings_of_pixel(debugger::Past& past, int x, int y) {
    const std::string title = fmt::format("Pixel {},{}", x, y);
    const auto origin = pixels::who_drew(past, x, y);
    if (!origin) {
        return {title, {{.text = origin.error().message}}};
    }
    Findings findings{
        fmt::format("{} of frame {}", title, origin->frame),
        {{.text = summary_of(*origin), .links = links_to_viewers(origin->dot.shown)}}};
    for (pixels::Section& section : sections_of(past, *origin)) {
        findings.list.push_back({.heading = section.answer.heading,
                                 .text = section.answer.remark,
                                 .links = links_to_rom(section, *origin)});
        for (debugger::Answer::Row& row : section.answer.rows) {
            findings.list.push_back({.site = std::move(row.site), .text = std::move(row.text)});
        }
    }
    return findings;
}

}  // namespace

void start_pixel_inquiry(debugger::Session& session, int x, int y,
                         std::function<void(Findings)> take) {
    session.inquire("Following the pixel back",
                    [x, y, take = std::move(take)](debugger::Past& past) {
                        take(findings_of_pixel(past, x, y));
                    });
}

}  // namespace scarab::ui

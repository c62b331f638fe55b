#include "debugger/video/vram_map.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"
#include "debugger/video/tiles.hpp"

namespace scarab::debugger::video {

namespace {

constexpr u8 table_flags = 0x1F;

// By `Use`, and then for an empty block and an overlap.
constexpr std::array<u32, 10> vram_map_colours{0xFF34'D3B0, 0xFF79'B8FF, 0xFFC8'A4FF, 0xFFEE'BE54,
                                               0xFFE6'ECF2, 0xFF22'7468, 0xFFA8'6E40, 0xFF3E'4B5E,
                                               0xFF1B'232E, 0xFFFF'4A40};

u8 map_colour_of(Uses uses) {
    const int last = static_cast<int>(std::bit_width(uses.flags)) - 1;
    return static_cast<u8>(uses.overlap() ? 9 : uses.flags == 0 ? 8 : last);
}

void mark_use(VramMap& map, Use use, u32 address, u32 size) {
    for (u32 at = address; at < address + size; at += VramMap::block_size) {
        map.blocks[at % vdp::vram_size / VramMap::block_size].flags |= Uses::only(use).flags;
    }
}

void mark_tables(VramMap& map, const State& state) {
    const Registers& registers = state.registers;
    for (const Plane plane : all_planes) {
        const auto use = static_cast<Use>(plane);
        map.tables[static_cast<unsigned>(use)] = shape_of(registers, plane).table % vdp::vram_size;
        for (const Cell& cell : cells_in_use(state, plane)) {
            mark_use(map, use, cell.address, 2);
        }
    }
    const u32 sprites = registers.sprite_table_address() % vdp::vram_size;
    map.tables[static_cast<unsigned>(Use::SpriteTable)] = sprites;
    mark_use(map, Use::SpriteTable, sprites, registers.width() / 4 * 8);

    const u32 scroll = registers.scroll_table_address() % vdp::vram_size;
    map.tables[static_cast<unsigned>(Use::ScrollTable)] = scroll;
    mark_use(map, Use::ScrollTable, scroll,
             ((registers.height() - 1) & registers.scroll_line_mask()) * 4 + 4);
}

}  // namespace

const char* use_word(Use use) {
    return std::array{
        "plane-a",      "plane-b",     "window",       "sprite-table",
        "scroll-table", "plane-tiles", "sprite-tiles", "other"}[static_cast<unsigned>(use)];
}

const char* use_title(Use use) {
    return std::array{
        "Plane A",      "Plane B",     "Window",       "Sprite table",
        "Scroll table", "Plane tiles", "Sprite tiles", "Other data"}[static_cast<unsigned>(use)];
}

bool Uses::overlap() const {
    return (flags & table_flags) != 0 && !std::has_single_bit(flags);
}

std::string Uses::text() const {
    std::string words;
    int left = std::popcount(flags);
    for (const Use use : all_uses) {
        if (has(use)) {
            const std::string_view title = use_title(use);
            words += words.empty() ? title[0] : to_lower(title[0]);
            --left;
            words.append(title.substr(1)).append(left == 0 ? "" : left == 1 ? " and " : ", ");
        }
    }
    return words.empty() ? "Empty" : words;
}

u32 Uses::colour() const {
    return vram_map_colours[map_colour_of(*this)];
}

std::optional<u32> VramMap::address_of(Use use) const {
    const auto index = static_cast<std::size_t>(use);
    return index < tables.size() ? std::optional{tables[index]} : std::nullopt;
}

u32 VramMap::size_of(Use use) const {
    return block_size * std::ranges::count_if(blocks, [&](Uses uses) { return uses.has(use); });
}

std::vector<VramRange> VramMap::ranges() const {
    std::vector<VramRange> all;
    u32 address = 0;
    for (const Uses uses : blocks) {
        if (all.empty() || all.back().uses != uses) {
            all.push_back({address, 0, uses});
        }
        all.back().size += block_size;
        address += block_size;
    }
    return all;
}

std::vector<VramRange> VramMap::overlaps() const {
    std::vector<VramRange> found = ranges();
    std::erase_if(found, [](const VramRange& range) { return !range.uses.overlap(); });
    return found;
}

IndexedPicture VramMap::picture() const {
    constexpr int side = 8;
    constexpr int columns = blocks_in_row;
    const auto count = static_cast<int>(blocks.size());
    auto drawn = IndexedPicture::blank(columns * side, count / columns * side,
                                       {vram_map_colours.begin(), vram_map_colours.end()});
    for (int block = 0; block < count; ++block) {
        drawn.fill({block % columns * side, block / columns * side, side, side},
                   map_colour_of(blocks[block]));
    }
    return drawn;
}

VramMap vram_map_of(const State& state) {
    VramMap map;
    mark_tables(map, state);
    const u32 size = tile_size(state.registers);
    u32 address = 0;
    for (const TileUse& use : tile_uses(state)) {
        mark_use(map, Use::PlaneTiles, address, use.in_plane ? size : 0);
        mark_use(map, Use::SpriteTiles, address, use.in_sprite ? size : 0);
        address += size;
    }
    constexpr std::array<u8, VramMap::block_size> empty{};
    for (std::size_t block = 0; block < map.blocks.size(); ++block) {
        if (map.blocks[block].flags == 0 &&
            !std::equal(empty.begin(), empty.end(), &state.vram[block * VramMap::block_size])) {
            map.blocks[block] = Uses::only(Use::Other);
        }
    }
    return map;
}

}  // namespace scarab::debugger::video

#include "debugger/video/tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/video/sprites.hpp"

namespace scarab::debugger::video {

std::string TileUsers::text() const {
    std::string words;
    const auto add = [&](const std::string& part) { words += (words.empty() ? "" : ", ") + part; };
    for (const Plane plane : all_planes) {
        if (const auto count = std::ranges::count(cells, plane, &Cell::plane); count != 0) {
            add(fmt::format(
                "{} cell{} of {}", count, count == 1 ? "" : "s",
                std::array{"plane A", "plane B", "the window"}[static_cast<int>(plane)]));
        }
    }
    if (!sprites.empty()) {
        add(sprites.size() == 1 ? fmt::format("sprite {}", sprites.front())
                                : fmt::format("{} sprites", sprites.size()));
    }
    return words.empty() ? "nothing" : words;
}

TileUsers users_of(const State& state, u32 tile) {
    const u32 last = tile_count(state.registers) - 1;
    TileUsers users;
    for (const Plane plane : all_planes) {
        for (const Cell& cell : cells_in_use(state, plane)) {
            if ((cell.name.tile() & last) == tile) {
                users.cells.push_back(cell);
            }
        }
    }
    const SpriteList list = sprites_of(state);
    for (const int number : list.order) {
        const Sprite& sprite = list.table[number];
        if (static_cast<int>((tile - sprite.name.tile()) & last) < sprite.tiles()) {
            users.sprites.push_back(number);
        }
    }
    return users;
}

std::vector<TileUse> tile_uses(const State& state) {
    std::vector<TileUse> uses(tile_count(state.registers));
    const std::size_t last = uses.size() - 1;
    for (const Plane plane : {Plane::B, Plane::A, Plane::Window}) {
        for (const Cell& cell : cells_in_use(state, plane)) {
            uses[cell.name.tile() & last] = {true, false, static_cast<u8>(cell.name.line())};
        }
    }
    const SpriteList list = sprites_of(state);
    for (const int number : list.order) {
        const Sprite& sprite = list.table[number];
        for (int index = 0; index < sprite.tiles(); ++index) {
            TileUse& use = uses[(sprite.name.tile() + index) & last];
            use.line = use.in_sprite ? use.line : static_cast<u8>(sprite.name.line());
            use.in_sprite = true;
        }
    }
    return uses;
}

IndexedPicture tiles_picture(const State& state, TilePalette palette, int columns) {
    const Registers& registers = state.registers;
    const auto count = static_cast<int>(tile_count(registers));
    const int height = tile_height(registers);
    const bool as_used = palette == TilePalette::AsUsed;
    std::vector<u32> colours =
        as_used ? colours_of(state)
        : palette == TilePalette::Greys
            ? grey_colours(colours_per_line)
            : colours_of_cram(std::span{state.cram}.subspan(
                  static_cast<std::size_t>(palette) * colours_per_line, colours_per_line));
    const std::vector<TileUse> uses = as_used ? tile_uses(state) : std::vector<TileUse>(count);

    auto picture =
        IndexedPicture::blank(columns * tile_width, count / columns * height, std::move(colours));
    TileLook look;
    for (int tile = 0; tile < count; ++tile) {
        if (uses[tile].in_plane || uses[tile].in_sprite) {
            look.first_colour = uses[tile].line * colours_per_line;
        }
        picture.draw_tile({&state.vram[tile_address(registers, tile)], tile_size(registers)},
                          tile % columns * tile_width, tile / columns * height, look);
    }
    return picture;
}

}  // namespace scarab::debugger::video

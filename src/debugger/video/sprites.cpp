#include "debugger/video/sprites.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "vdp/video_memory.hpp"

namespace scarab::debugger::video {

namespace {

constexpr int sprite_origin = 128;
constexpr int sheet_columns = 8;
constexpr int largest_sprite = 32;

Sprite read_sprite(const State& state, int number) {
    const Registers& registers = state.registers;
    const int rows = rows_in_line(registers);
    const u32 address = registers.sprite_table_address() + number * 8;
    const u32 cached = load_be32(&state.sprites.cache[std::size_t{4} * number]);
    const u32 fetched = vdp::fetch_long(state, address + 4);
    const u32 y_mask = 0x200 * rows - 1;
    Sprite sprite;
    sprite.number = number;
    sprite.address = address % vdp::vram_size;
    sprite.columns = static_cast<int>(bits<11, 10>(cached)) + 1;
    sprite.rows = static_cast<int>(bits<9, 8>(cached)) + 1;
    sprite.area = {static_cast<int>(bits<8, 0>(fetched)) - sprite_origin,
                   static_cast<int>(cached >> 16 & y_mask) - sprite_origin * rows,
                   sprite.columns * tile_width, sprite.rows * tile_height(registers)};
    sprite.name = {static_cast<u16>(fetched >> 16)};
    sprite.link = static_cast<int>(bits<6, 0>(cached));
    sprite.stale = ((cached ^ vdp::fetch_long(state, address)) & (y_mask << 16 | 0x0F7F)) != 0;
    const PixelArea& area = sprite.area;
    sprite.on_screen = area.x < registers.width() && area.x + area.width > 0 &&
                       area.y < registers.height() * rows && area.y + area.height > 0;
    return sprite;
}

// The VDP takes no more steps than the table has entries, and in a loop meets some twice.
std::vector<int> walk_links(SpriteList& list) {
    std::vector<int> steps;
    int number = 0;
    do {
        Sprite& sprite = list.table[number];
        list.loops |= sprite.linked;
        if (!sprite.linked) {
            list.order.push_back(number);
        }
        sprite.linked = true;
        steps.push_back(number);
        number = sprite.link;
    } while (number != 0 && number < std::ssize(list.table) && steps.size() < list.table.size());
    return steps;
}

void for_each_sprite_row(SpriteList& list, std::span<const int> steps, auto visit) {
    for (const int number : steps) {
        Sprite& sprite = list.table[number];
        const int end = std::min<int>(sprite.area.y + sprite.area.height, std::ssize(list.loads));
        for (int y = std::max(sprite.area.y, 0); y < end; ++y) {
            visit(sprite, y);
        }
    }
}

void count_loads(SpriteList& list, std::span<const int> steps) {
    struct Masking {
        bool possible = false;
        bool begun = false;
    };
    // X = 0 masks only after a sprite with another X, or a line that ran out of pixels.
    std::vector<Masking> masking(list.loads.size() + list.rows_in_line);
    for_each_sprite_row(list, steps, [&](const Sprite& sprite, int y) {
        SpriteLoad& load = list.loads[y];
        load.pixels += sprite.area.width;
        if (++load.sprites <= list.most_sprites && load.pixels > list.most_pixels) {
            masking[y + list.rows_in_line].possible = true;
        }
    });

    std::ranges::fill(list.loads, SpriteLoad{});
    for_each_sprite_row(list, steps, [&](Sprite& sprite, int y) {
        SpriteLoad& load = list.loads[y];
        ++load.sprites;
        load.pixels += sprite.area.width;
        load.overflows = load.sprites > list.most_sprites || load.pixels > list.most_pixels;
        Masking& mask = masking[y];
        if (sprite.is_mask()) {
            mask.begun |= mask.possible && !load.overflows;
        } else if (mask.begun) {
            load.masked = true;
            ++sprite.rows_masked;
        } else {
            mask.possible = true;
            sprite.rows_dropped += load.overflows ? 1 : 0;
        }
    });
    for (Sprite& sprite : list.table) {
        sprite.rows_dropped = std::min(sprite.rows_dropped, sprite.area.height);
        sprite.rows_masked = std::min(sprite.rows_masked, sprite.area.height);
    }
}

std::vector<u32> sprite_colours(const State& state) {
    std::vector<u32> colours = colours_of(state);
    if (state.registers.shadow_highlight()) {
        colours[62] = 0x80FF'FFFF;
        colours[63] = 0x8000'0000;
    }
    return colours;
}

// Tiles run down each column first.
void draw_whole_sprite(const State& state, const Sprite& sprite, IndexedPicture& picture, int x,
                       int y) {
    const TileName name = sprite.name;
    for (int index = 0; index < sprite.tiles(); ++index) {
        const int column = index / sprite.rows;
        const int row = index % sprite.rows;
        draw_fetched_tile(
            state, name.tile() + index, state.registers.upper_sprite_patterns(), picture,
            x + (name.flips_x() ? sprite.columns - 1 - column : column) * tile_width,
            y + (name.flips_y() ? sprite.rows - 1 - row : row) * tile_height(state.registers),
            TileLook::of(name));
    }
}

}  // namespace

std::vector<int> SpriteList::listed(bool all) const {
    std::vector<int> numbers = order;
    for (const Sprite& sprite : table) {
        if (all && !sprite.linked) {
            numbers.push_back(sprite.number);
        }
    }
    return numbers;
}

std::string SpriteList::text_of(const SpriteLoad& load) const {
    return fmt::format("{} of {} sprites, {} of {} pixels", load.sprites, most_sprites, load.pixels,
                       most_pixels);
}

int SpriteList::overflowing_rows() const {
    return static_cast<int>(std::ranges::count_if(loads, &SpriteLoad::overflows));
}

const Sprite* SpriteList::at(int x, int y) const {
    const auto found =
        std::ranges::find_if(order, [&](int number) { return table[number].area.contains(x, y); });
    return found != order.end() ? &table[*found] : nullptr;
}

SpriteList sprites_of(const State& state) {
    const Registers& registers = state.registers;
    SpriteList list;
    list.most_sprites = registers.width() / 16;
    list.most_pixels = registers.width();
    list.rows_in_line = rows_in_line(registers);
    list.loads.resize(static_cast<std::size_t>(registers.height()) * list.rows_in_line);
    for (int number = 0; number < registers.width() / 4; ++number) {
        list.table.push_back(read_sprite(state, number));
    }
    count_loads(list, walk_links(list));
    return list;
}

std::string remark_on(const Sprite& sprite) {
    const auto on_lines = [](const char* what, int count) {
        return fmt::format("{} on {} line{}", what, count, count == 1 ? "" : "s");
    };
    return !sprite.linked                                               ? "not linked"
           : sprite.stale                                               ? "not as in VRAM"
           : sprite.is_mask() && sprite.area.y + sprite.area.height > 0 ? "a mask"
           : !sprite.on_screen                                          ? "off screen"
           : sprite.rows_dropped != 0 ? on_lines("dropped", sprite.rows_dropped)
           : sprite.rows_masked != 0  ? on_lines("masked", sprite.rows_masked)
                                      : "";
}

IndexedPicture sprite_picture(const State& state, const Sprite& sprite) {
    auto picture =
        IndexedPicture::blank(sprite.area.width, sprite.area.height, sprite_colours(state));
    draw_whole_sprite(state, sprite, picture, 0, 0);
    return picture;
}

IndexedPicture sprite_sheet(const State& state, const SpriteList& list) {
    const int rows = static_cast<int>(list.table.size()) / sheet_columns;
    auto picture =
        IndexedPicture::blank(sheet_columns * largest_sprite,
                              rows * largest_sprite * list.rows_in_line, sprite_colours(state));
    for (const Sprite& sprite : list.table) {
        const PixelArea place = place_on_sheet(list, sprite);
        draw_whole_sprite(state, sprite, picture, place.x, place.y);
    }
    return picture;
}

PixelArea place_on_sheet(const SpriteList& list, const Sprite& sprite) {
    return {sprite.number % sheet_columns * largest_sprite,
            sprite.number / sheet_columns * largest_sprite * list.rows_in_line, sprite.area.width,
            sprite.area.height};
}

}  // namespace scarab::debugger::video

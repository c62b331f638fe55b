#include "vdp/picture/sprites.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "vdp/picture/avx2.hpp"
#include "vdp/picture/cell_row.hpp"
#include "vdp/video_memory.hpp"

namespace scarab::vdp {

namespace {

// The picture's top left corner in sprite coordinates.
constexpr int sprite_origin = 128;

// Making a list costs as much as following the links for several lines.
constexpr int most_lists_in_a_field = 8;

constexpr u32 cells_wide(u8 size) {
    return bits<3, 2>(size) + 1;
}

constexpr u32 cells_high(u8 size) {
    return bits<1, 0>(size) + 1;
}

// Reads the cache for the line after the beam's.
class NextLine {
public:
    explicit NextLine(const State& state)
        : cache_{state.sprites.cache.data()},
          y_mask_{state.beam.double_resolution() ? 0x3FFU : 0x1FFU},
          y_{state.beam.picture_line(state.beam.v + 1 + sprite_origin) & y_mask_} {}

    [[nodiscard]] u32 y() const { return y_; }
    // Very large for a sprite that starts below the line.
    [[nodiscard]] u32 row(u32 sprite) const { return y_ - top(sprite); }
    [[nodiscard]] u32 top(u32 sprite) const { return load_be16(&cache_[sprite * 4]) & y_mask_; }
    [[nodiscard]] u8 size(u32 sprite) const { return bits<3, 0>(cache_[sprite * 4 + 2]); }
    [[nodiscard]] u32 link(u32 sprite) const { return bits<6, 0>(cache_[sprite * 4 + 3]); }

private:
    const u8* cache_;
    u32 y_mask_;
    u32 y_;
};

// Looks at the mode once, for a loop whose stores might change it for all that the compiler knows.
class PictureMemory {
public:
    explicit PictureMemory(const State& state)
        : state_{state}, is_128k_{state.registers.vram_128k()} {}

    [[nodiscard]] u32 fetch_long(u32 address) const {
        if (is_128k_) [[unlikely]] {
            return vdp::fetch_long(state_, address);
        }
        return vram_long(state_, address);
    }

private:
    const State& state_;
    bool is_128k_;
};

// The pixels of a cell at `x` that lie inside the picture.
CellRow visible_mask(int x, int width) {
    constexpr CellRow all = ~CellRow{0};
    if (x < 0) {
        return all << (-x * 8);
    }
    return x + 8 > width ? all >> ((x + 8 - width) * 8) : all;
}

// Moves a step's count of slots on to `due`. Gives how many of them the step can use.
int take_slots(const State& state, u8& counted, u8 due) {
    const int slots = due - std::exchange(counted, std::max(counted, due));
    return state.blanking() ? 0 : slots;
}

[[gnu::noinline]] void follow_links(State& state, int looks) {
    Sprites& sprites = state.sprites;
    const NextLine line{state};
    const unsigned height_shift = state.beam.cell_height_shift();
    const u32 table_size = state.registers.width() / 4;
    const u32 line_limit = state.registers.width() / 16;

    u32 count = sprites.found_count;
    u32 sprite = sprites.next_to_scan;
    for (; looks > 0 && sprite < table_size; --looks) {
        if (line.row(sprite) < cells_high(line.size(sprite)) << height_shift) {
            if (count >= line_limit) {
                sprites.overflow = true;
                sprite = Sprites::end_of_list;
                break;
            }
            sprites.found[count++] = static_cast<u8>(sprite);
        }
        sprite = line.link(sprite);
        if (sprite == 0) {
            sprite = Sprites::end_of_list;
            break;
        }
    }
    sprites.found_count = static_cast<u8>(count);
    sprites.next_to_scan = static_cast<u8>(sprite);
}

// Each column has a slot for one sprite, and a short list takes the last of them.
void fetch_attributes(State& state, u8 slots_due) {
    Sprites& sprites = state.sprites;
    const int slots = take_slots(state, sprites.slots_run.attributes, slots_due);
    const int unused = state.registers.width() / 16 - sprites.found_count;
    const int begin = std::max(slots_due - slots - unused, 0);
    int count = sprites.fetched_count;
    const int end = std::min<int>(
        {slots_due - unused, sprites.found_count, begin + int{Sprites::most_on_line} - count});
    if (begin >= end) {
        return;
    }
    const NextLine line{state};
    const PictureMemory memory{state};
    const u32 table = state.registers.sprite_table_address();
    const u32 row_mask = (4U << state.beam.cell_height_shift()) - 1;
    for (int i = begin; i < end; ++i) {
        const u32 sprite = sprites.found[i];
        const u32 entry = memory.fetch_long(table + sprite * 8 + 4);
        sprites.fetched[count++] = {.name = static_cast<u16>(entry >> 16),
                                    .x = static_cast<u16>(bits<8, 0>(entry)),
                                    .size = line.size(sprite),
                                    .row = static_cast<u8>(line.row(sprite) & row_mask)};
    }
    sprites.fetched_count = static_cast<u8>(count);
}

// Each slot fetches one cell, whether or not it will be seen.
template <unsigned height_shift>
[[gnu::noinline]] void fetch_cells_of_height(State& state, int slots) {
    Sprites& sprites = state.sprites;
    const PictureMemory memory{state};
    const bool upper = state.registers.upper_sprite_patterns();
    const u32 end = std::min<int>(sprites.cell_count + slots, Sprites::most_cells);
    const u32 fetched_count = sprites.fetched_count;
    u32 count = sprites.cell_count;
    u32 next = sprites.next_to_fetch;
    u32 cell = sprites.next_cell;
    while (count < end && next < fetched_count) {
        const LineSprite& sprite = sprites.fetched[next];
        const u32 wide = cells_wide(sprite.size);
        const u32 high = cells_high(sprite.size);
        const u32 row = (flipped_vertically(sprite.name) ? (high << height_shift) - 1 - sprite.row
                                                         : sprite.row) %
                        (4U << height_shift);
        // Tiles run down each column of cells first.
        const bool mirrored = flipped_horizontally(sprite.name);
        const u32 step = mirrored ? -high : high;
        u32 tile = sprite.name + (mirrored ? wide - 1 - cell : cell) * high;
        const u32 cells = std::min(wide - std::min(cell, wide), end - count);
        for (u32 i = 0; i < cells; ++i, tile += step) {
            sprites.patterns[count++] =
                memory.fetch_long(pattern_address(tile, row, height_shift, upper));
        }
        cell += cells;
        if (cell >= wide) {
            cell = 0;
            ++next;
        }
    }
    sprites.cell_count = static_cast<u8>(count);
    sprites.next_to_fetch = static_cast<u8>(next);
    sprites.next_cell = static_cast<u8>(cell);
}

[[gnu::always_inline]] inline void fetch_cells(State& state, u8 slots_due) {
    const int slots = take_slots(state, state.sprites.slots_run.cells, slots_due);
    if (slots <= 0 || state.sprites.fetched_count == 0) {
        return;
    }
    if (state.beam.double_resolution()) {
        fetch_cells_of_height<4>(state, slots);
    } else {
        fetch_cells_of_height<3>(state, slots);
    }
}

// Draws the cells behind what is there. Tells whether any pixels met.
bool draw_sprite(const LineSprite& sprite, std::span<const u32> patterns, int width, Layer& layer) {
    CellRow overlap = 0;
    int x = sprite.x - sprite_origin;
    for (const u32 pattern : patterns) {
        if (x > -8 && x < width) {
            const CellRow pixels = unpack_cell_row(pattern, sprite.name) & visible_mask(x, width);
            const CellRow in_front = load_cell_row(layer.at(x));
            const CellRow taken = opaque_mask(in_front);
            overlap |= taken & opaque_mask(pixels);
            store_cell_row(layer.at(x), (in_front & taken) | (pixels & ~taken));
        }
        x += 8;
    }
    return overlap != 0;
}

}  // namespace

void SpriteUnit::update_cache(u32 address, std::span<const u8> bytes) {
    const u32 table = table_;
    const u32 end = std::min<u32>(address + bytes.size(), table + table_size_);
    u8* const cache = state_.sprites.cache.data();
    for (u32 at = std::max(address, table); at < end; at += 2) {
        const u32 offset = at - table;
        if (!bit<2>(offset)) {
            std::copy_n(&bytes[at - address], 2, cache + offset / 8 * 4 + offset % 4);
            list_is_current_ = false;
        }
    }
}

[[gnu::noinline]] void SpriteUnit::make_list() {
    const NextLine line{state_};
    const unsigned height_shift = state_.beam.cell_height_shift();
    const u32 table_size = state_.registers.width() / 4;
    const int first_line = sprite_origin << (height_shift - 3);
    const int line_count = SpriteList::most_lines << (height_shift - 3);
    auto& on_line = list_.on_line;
    std::fill_n(on_line.begin(), line_count, SpriteList::Places{});

    // A sprite's bit is first set only where it changes: at its top and below its bottom.
    unsigned place = 0;
    u32 sprite = 0;
    for (; place < table_size && sprite < table_size; ++place) {
        const int top = static_cast<int>(line.top(sprite)) - first_line;
        const int height = static_cast<int>(cells_high(line.size(sprite)) << height_shift);
        for (const int edge : {top, top + height}) {
            on_line[std::clamp(edge, 0, line_count)][place / 64] ^= u64{1} << place % 64;
        }
        list_.numbers[place] = static_cast<u8>(sprite);
        sprite = line.link(sprite) == 0 ? Sprites::end_of_list : line.link(sprite);
    }
    SpriteList::Places places{};
    for (SpriteList::Places& changes : std::span{on_line}.first(line_count)) {
        places = {places[0] ^ changes[0], places[1] ^ changes[1]};
        changes = places;
    }
    list_.numbers[place] = static_cast<u8>(sprite);
    list_.length = place;
    list_.first_line = first_line;
    list_.line_count = line_count;
    list_is_current_ = true;
    ++lists_made_;
}

// Each slot looks at two sprites.
[[gnu::always_inline]] inline void SpriteUnit::find(u8 slots_due) {
    State& state = state_;
    Sprites& sprites = state.sprites;
    const unsigned begin = 2 * sprites.slots_run.scan;
    const int table_size = state.registers.width() / 4;
    const u32 line = NextLine{state}.y() - list_.first_line;
    const int looks = 2 * take_slots(state, sprites.slots_run.scan, slots_due);
    if (looks <= 0 || sprites.next_to_scan >= table_size) {
        return;
    }
    // A search that has lost slots, or seen the links change, may be elsewhere in the list.
    if (!list_is_current_ || line >= list_.line_count || 2 * slots_due > table_size ||
        begin >= list_.length || list_.numbers[begin] != sprites.next_to_scan) {
        follow_links(state, looks);
        return;
    }
    const unsigned end = std::min(begin + looks, list_.length);
    const SpriteList::Places places = list_.on_line[line];
    sprites.next_to_scan = list_.numbers[end];
    if ((places[0] | places[1]) != 0) {
        find_in_list(places, begin, end);
    }
}

void SpriteUnit::find_in_list(SpriteList::Places places, unsigned begin, unsigned end) {
    Sprites& sprites = state_.sprites;
    const u32 line_limit = state_.registers.width() / 16;
    u32 count = sprites.found_count;
    const auto take = [&](u64 hits, unsigned first_place) {
        for (; hits != 0; hits &= hits - 1) {
            const unsigned place = first_place + std::countr_zero(hits);
            if (place - begin >= end - begin) {
                continue;
            }
            if (count >= line_limit) {
                sprites.overflow = true;
                sprites.next_to_scan = Sprites::end_of_list;
                return;
            }
            sprites.found[count++] = list_.numbers[place];
        }
    };
    take(places[0], 0);
    take(places[1], 64);
    sprites.found_count = static_cast<u8>(count);
}

[[gnu::noinline]] void SpriteUnit::draw_fetched_cells() {
    Sprites& sprites = state_.sprites;
    const int width = state_.registers.width();
    // X = 0 hides the sprites that follow, but only after a cell with another X.
    bool can_mask = sprites.ran_out_of_cells;
    auto patterns = std::span<const u32>{sprites.patterns}.first(sprites.cell_count);
    for (const LineSprite& sprite : std::span{sprites.fetched}.first(sprites.fetched_count)) {
        if ((can_mask && sprite.x == 0) || patterns.empty()) {
            return;
        }
        can_mask = can_mask || sprite.x != 0;
        const auto cells =
            patterns.first(std::min<std::size_t>(cells_wide(sprite.size), patterns.size()));
        patterns = patterns.subspan(cells.size());
        const int x = sprite.x - sprite_origin;
        if (x > -32 && x < width) {
            layer_is_clear_ = false;
            sprites.collision |= avx2::is_built && use_avx2_
                                     ? avx2::draw_sprite(sprite.name, x, cells, width, layer_)
                                     : draw_sprite(sprite, cells, width, layer_);
        }
    }
}

void SpriteUnit::run_slots(Ticks now) {
    const LineTiming& timing = line_timing(state_.registers.h40());
    const SpriteSlots& due = timing.sprite_slots[timing.slot_at[now - state_.beam.line_start]];
    const Stage stage = state_.beam.next_stage;
    if (stage > Stage::DrawSprites && stage <= Stage::FinishColumns) {
        fetch_attributes(state_, due.attributes);
    } else {
        fetch_cells(state_, due.cells);
        find(due.scan);
    }
}

void SpriteUnit::draw(bool seen) {
    Sprites& sprites = state_.sprites;
    const bool may_collide = sprites.fetched_count > 1 && !sprites.collision;
    if ((seen || may_collide) && !std::exchange(layer_is_clear_, true)) {
        layer_.clear();
    }
    if (!state_.beam.in_vblank) {
        const auto slots = static_cast<u8>(state_.registers.width() / 8);
        if (!list_is_current_ && uses_list_ && lists_made_ < most_lists_in_a_field &&
            !state_.blanking()) {
            make_list();
        }
        if (sprites.fetched_count > 0) {
            fetch_cells(state_, slots);
        }
        find(slots);
        if (sprites.cell_count > 0 && (seen || may_collide) && !state_.debug.sprites_stopped()) {
            draw_fetched_cells();
        }
        sprites.ran_out_of_cells = sprites.next_to_fetch < sprites.fetched_count;
        sprites.overflow = sprites.overflow || sprites.ran_out_of_cells;
    }
    sprites.fetched_count = 0;
    sprites.cell_count = 0;
    sprites.next_to_scan = 0;
    sprites.next_to_fetch = 0;
    sprites.next_cell = 0;
    sprites.slots_run = {};
}

void SpriteUnit::fetch_last_attributes() {
    fetch_attributes(state_, static_cast<u8>(state_.registers.width() / 16));
    state_.sprites.found_count = 0;
}

}  // namespace scarab::vdp

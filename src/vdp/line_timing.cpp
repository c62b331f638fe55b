#include "vdp/line_timing.hpp"

#include <span>

namespace scarab::vdp {

namespace {

// All are values of the H counter.
struct LineShape {
    int first;        // where V changes
    int before_jump;  // the counter skips from here
    int after_jump;   // to here
    int columns_end;  // the first slot after the last column's fetches
    std::array<int, 2> free_in_hblank;
};

constexpr LineShape h32_shape{0x85, 0x93, 0xE9, 0x81, {0x90, 0xF3}};
constexpr LineShape h40_shape{0xA5, 0xB6, 0xE5, 0xA1, {0xE8, 0xE8}};
constexpr int scroll_read_h = 0xF4;
constexpr int first_plane_fetch_h = 0xF9;
constexpr int first_refresh_h = 0xFA;

// H40's faster pixel clock slows down during horizontal sync, so that its line is as long as H32's.
constexpr Ticks h40_slot_ticks(int h) {
    if (h < 0xE6 || h > 0xF6) {
        return 16;
    }
    if (h == 0xE6 || h == 0xF6) {
        return 19;
    }
    return (h - 0xE6) % 4 == 0 ? 18 : 20;
}

constexpr Slot describe_slot(const LineShape& shape, int h) {
    // Each 16-pixel column has one slot to spare, and every fourth of those refreshes VRAM.
    const bool spare = h < shape.columns_end && h % 8 == 2;
    const bool refresh = spare && h % 32 == 26;
    const bool after_columns = h == shape.columns_end || h == shape.columns_end + 1;
    const bool in_hblank = h == shape.free_in_hblank[0] || h == shape.free_in_hblank[1];
    return {.h = static_cast<u8>(h),
            .free_in_picture = (spare && !refresh) || after_columns || in_hblank,
            .refresh_in_blank = refresh || h == first_refresh_h};
}

// Cells are fetched in each slot from the columns' end to the picture that has no other use. The
// scan starts four slots later and makes them up beside the patterns of the planes' part column.
constexpr void count_sprite_slots(const LineShape& shape, LineTiming& timing) {
    const int first_cell_h = shape.columns_end + 2;
    SpriteSlots count{.cells = static_cast<u8>(shape.first - first_cell_h)};
    for (int index = 0; index < timing.slot_count; ++index) {
        const Slot& slot = timing.slots[index];
        const int h = slot.h;
        if (h == shape.columns_end) {
            count = {};
        } else if (h > 0 && h < shape.columns_end) {
            count.attributes += h % 8 == 6 ? 1 : 0;
        } else if (!slot.free_in_picture && h != scroll_read_h) {
            const bool part_column = h == 0 || h >= first_plane_fetch_h;
            count.cells += !part_column || h % 4 == 2 ? 1 : 0;
            count.scan += (part_column ? h % 4 != 1 : h >= first_cell_h + 4) ? 1 : 0;
        }
        timing.sprite_slots[index] = count;
    }
    timing.sprite_slots[timing.slot_count] = count;
}

constexpr FreeSlots list_free_slots(const LineTiming& timing, bool blanking) {
    FreeSlots free;
    free.start.fill(ticks_per_line);
    u8 count = 0;
    for (const Slot& slot : std::span{timing.slots}.first(timing.slot_count)) {
        if (slot.is_free(blanking)) {
            free.start[count++] = slot.start;
        }
    }
    for (int time = 1; time <= ticks_per_line; ++time) {
        const u8 earlier = free.before[time - 1];
        free.before[time] = free.start[earlier] < time ? earlier + 1 : earlier;
    }
    return free;
}

constexpr LineTiming make_timing(bool h40) {
    const LineShape& shape = h40 ? h40_shape : h32_shape;
    LineTiming timing{.slot_ticks = h40 ? 16 : 20};
    std::array<Ticks, 256> start_of_h{};

    bool after_refresh = false;
    Ticks time = 0;
    for (int h = shape.first; time < ticks_per_line; ++timing.slot_count) {
        Slot& slot = timing.slots[timing.slot_count];
        slot = describe_slot(shape, h);
        slot.start = static_cast<u16>(time);
        slot.bus_readable = !slot.refresh_in_blank && !after_refresh;
        after_refresh = slot.refresh_in_blank;
        start_of_h[h] = time;
        for (const Ticks end = time + (h40 ? h40_slot_ticks(h) : 20); time < end; ++time) {
            timing.slot_at[time] = static_cast<u8>(timing.slot_count);
        }
        h = h == shape.before_jump ? shape.after_jump : (h + 1) % 256;
    }
    timing.slots[timing.slot_count].start = ticks_per_line;
    timing.slot_at[ticks_per_line] = static_cast<u8>(timing.slot_count);
    count_sprite_slots(shape, timing);
    timing.free_in_picture = list_free_slots(timing, false);
    timing.free_in_blank = list_free_slots(timing, true);

    const Ticks pixel_ticks = timing.slot_ticks / 2;
    timing.hblank_flag_rises = h40 ? 228 : 280;
    timing.hblank_flag_falls = h40 ? 872 : 860;
    timing.first_plane_fetch = start_of_h[first_plane_fetch_h];
    timing.first_pixel = start_of_h[0] + 25 * pixel_ticks;
    timing.stage_starts = {timing.first_pixel + 2560 - ticks_per_line,
                           start_of_h[scroll_read_h],
                           start_of_h[0],
                           start_of_h[0] + pixel_ticks,
                           start_of_h[shape.columns_end],
                           ticks_per_line};
    return timing;
}

}  // namespace

constinit const std::array<LineTiming, 2> line_timings{make_timing(false), make_timing(true)};

}  // namespace scarab::vdp

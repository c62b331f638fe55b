// Where things happen within a line. A line starts when the V counter changes and is made of
// slots, each two pixels long and good for one access to video memory.
#pragma once

#include <array>

#include "base/clock.hpp"
#include "base/fields.hpp"

namespace scarab::vdp {

// The fixed points of a line, in order.
enum class Stage : u8 {
    Latch,           // the previous line's picture is out; scroll and window are latched
    ReadScroll,      // the horizontal scroll table is read
    DrawSprites,     // horizontal blanking has fetched this line's sprites and found the next's
    RaiseInterrupt,  // the vertical interrupt's moment, on the line that has it
    FinishColumns,   // this line's planes and the next line's sprite attributes have been fetched
    NextLine,
};

struct Slot {
    u16 start = 0;
    u8 h = 0;                       // the H counter
    bool free_in_picture = false;   // left to the FIFO and DMA while the picture is drawn
    bool refresh_in_blank = false;  // the only kind that is not, in blanking
    bool bus_readable = false;      // a refresh keeps DMA off the 68000's bus for two slots

    [[nodiscard]] constexpr bool is_free(bool blanking) const {
        return blanking ? !refresh_in_blank : free_in_picture;
    }
};

// A count of slots for each of the sprites' three steps.
struct SpriteSlots {
    u8 scan = 0;
    u8 attributes = 0;
    u8 cells = 0;

    bool operator==(const SpriteSlots&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("scan", self.scan);
        visit("attributes", self.attributes);
        visit("cells", self.cells);
    }
};

inline constexpr int most_slots = 210;

// The slots that the FIFO and DMA can use, in the picture or in blanking.
struct FreeSlots {
    std::array<u8, ticks_per_line + 1> before{};  // how many start before each time in the line
    std::array<u16, most_slots + 2> start{};      // of each, and then the line's end

    [[nodiscard]] constexpr Ticks first_from(Ticks time) const { return start[before[time]]; }
};

struct LineTiming {
    int slot_count = 0;
    Ticks slot_ticks = 0;                      // outside H40's horizontal sync
    std::array<Slot, most_slots + 1> slots{};  // and one that starts where the line ends
    std::array<SpriteSlots, most_slots + 1> sprite_slots{};  // up to and with each of those
    std::array<u8, ticks_per_line + 1> slot_at{};
    FreeSlots free_in_picture{};
    FreeSlots free_in_blank{};
    std::array<Ticks, 6> stage_starts{};
    Ticks hblank_flag_rises = 0;
    Ticks hblank_flag_falls = 0;
    Ticks first_plane_fetch = 0;
    Ticks first_pixel = 0;

    // The first slot that starts at or after a time within the line.
    [[nodiscard]] constexpr const Slot& slot_from(Ticks time) const {
        return slots[time == 0 ? 0 : slot_at[time - 1] + 1];
    }

    [[nodiscard]] constexpr const FreeSlots& free_slots(bool blanking) const {
        return blanking ? free_in_blank : free_in_picture;
    }

    [[nodiscard]] constexpr Ticks start_of(Stage stage) const {
        return stage_starts[static_cast<unsigned>(stage)];
    }
};

extern const std::array<LineTiming, 2> line_timings;

[[nodiscard]] inline const LineTiming& line_timing(bool h40) {
    return line_timings[h40 ? 1 : 0];
}

}  // namespace scarab::vdp

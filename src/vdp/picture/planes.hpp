// The two scrolling planes and the window, which takes the place of plane A.
#pragma once

#include <optional>

#include "vdp/picture/avx2.hpp"
#include "vdp/picture/layer.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// The VDP fetches 16 pixels of each plane in eight slots. Column -1 supplies what scrolling pulls
// in at the left.
inline constexpr int column_width = 16;
inline constexpr int slots_per_column = 8;

// No tile, and no row of a name table, starts inside such a block.
inline constexpr u32 vram_block_size = 32;
inline constexpr u32 longest_name_row = 256;

[[nodiscard]] bool window_covers(const LineLatches& latches, u32 v, int x);

// A column of one plane whose names have been read, and whose patterns are still to come.
struct ColumnNames {
    u32 names = 0;  // the left cell's in the high word
    u32 line_in_cell = 0;
    int x = 0;
    bool follows_window = false;
};

// The names that the last line fetched, which the other lines of its cells need not read again.
struct KnownNames {
    static constexpr unsigned window = 2;  // after the planes
    static constexpr u32 unknown = 0;

    std::array<u32, 3> keys{};  // how each run was read, with its address in the high word
    std::array<avx2::CellRun, 3> runs{};
};

// The way through one line's fetches. Slots count from the first of column -1.
class PlaneCursor {
public:
    explicit PlaneCursor(Layers& layers) : layers_{layers} {}

    void use_avx2(bool use) { use_avx2_ = use; }

    // The planes hold the line before until its first fetch, if it has any.
    void begin_line(u32 v, int width, bool fetches);
    void stop() { slot_count_ = 0; }
    void clear_planes();
    void forget_names() { known_.keys = {}; }
    void forget_names_at(u32 address) {
        for (u32& key : known_.keys) {
            key = (key >> 16 ^ address) < longest_name_row ? KnownNames::unknown : key;
        }
    }

    [[nodiscard]] u32 v() const { return v_; }
    [[nodiscard]] int next_slot() const { return next_slot_; }
    [[nodiscard]] int slot_count() const { return slot_count_; }
    [[nodiscard]] bool has_slots_left() const { return next_slot_ < slot_count_; }
    void fetch_until(int slot, const State& state);

    // False if the rest of the line is the same whatever that block of VRAM holds.
    [[nodiscard]] bool may_read_block(u32 block, const State& state) const;

private:
    template <unsigned height_shift>
    void fetch_cells_until(int slot, const State& state);

    Layers& layers_;
    bool use_avx2_ = false;
    bool planes_are_clear_ = false;
    u32 v_ = 0;
    int width_ = 0;
    int next_slot_ = 0;
    int slot_count_ = 0;
    std::optional<ColumnNames> held_;
    KnownNames known_;
};

}  // namespace scarab::vdp

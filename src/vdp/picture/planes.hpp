// The two scrolling planes and the window, which takes the place of plane A.
#pragma once

#include <optional>

#include "vdp/picture/layer.hpp"
#include "vdp/state.hpp"

namespace scarab::vdp {

// The VDP fetches 16 pixels of each plane in eight slots. Column -1 supplies what scrolling pulls
// in at the left.
inline constexpr int column_width = 16;
inline constexpr int slots_per_column = 8;

[[nodiscard]] bool window_covers(const LineLatches& latches, u32 v, int x);

// A column of one plane whose names have been read, and whose patterns are still to come.
struct ColumnNames {
    u32 names = 0;  // the left cell's in the high word
    u32 line_in_cell = 0;
    int x = 0;
    bool follows_window = false;
};

// The way through one line's fetches. Slots count from the first of column -1.
class PlaneCursor {
public:
    explicit PlaneCursor(u32 v = 0) : v_{v} {}

    [[nodiscard]] u32 v() const { return v_; }
    [[nodiscard]] int next_slot() const { return next_slot_; }
    void fetch_until(int slot, const State& state, Layers& layers);

private:
    template <unsigned height_shift>
    void fetch_cells_until(int slot, const State& state, Layers& layers);

    u32 v_;
    int next_slot_ = 0;
    std::optional<ColumnNames> held_;
};

}  // namespace scarab::vdp

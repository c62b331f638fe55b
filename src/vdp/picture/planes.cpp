#include "vdp/picture/planes.hpp"

#include <algorithm>

#include "vdp/picture/cell_row.hpp"

namespace scarab::vdp {

namespace {

// A row of a name table, and the line within its cells.
struct NameRow {
    u32 table = 0;
    u32 offset = 0;
    u32 line_in_cell = 0;
};

template <unsigned height_shift>
class LineFetcher {
public:
    LineFetcher(const State& state, u32 v)
        : state_{state}, registers_{state.registers}, v_{v}, line_{state.beam.picture_line(v)} {}

    void fetch(int begin, int end, Layer& plane_a, Layer& plane_b) const {
        fetch_plane(Plane::B, begin, end, plane_b);

        // Bit 7 of each window register chooses the far side of its boundary.
        const LineLatches& latches = state_.latches;
        const bool below = v_ / 8 >= bits<4, 0>(latches.window_vertical);
        const int boundary = static_cast<int>(bits<4, 0>(latches.window_horizontal));
        const int split = std::clamp(boundary, begin, end);
        if (below == bit<7>(latches.window_vertical)) {
            fetch_window(begin, end, plane_a);
        } else if (bit<7>(latches.window_horizontal)) {
            fetch_plane(Plane::A, begin, split, plane_a);
            fetch_window(split, end, plane_a);
        } else if (boundary == 0) {
            fetch_plane(Plane::A, begin, end, plane_a);
        } else {
            fetch_window(begin, split, plane_a);
            fetch_plane(Plane::A, split, end, plane_a);
            if (boundary >= begin && boundary < end) {
                repeat_column_after_window(boundary, plane_a);
            }
        }
    }

private:
    static constexpr u32 last_line_in_cell = (1U << height_shift) - 1;

    // A plane's name table wraps inside 8 KB.
    void fetch_column(const NameRow& row, u32 column, u8* pixels) const {
        const u8* names = &state_.vram[row.table + (row.offset + column * 4) % 0x2000];
        const CellRow left = fetch_cell(load_be16(names), row.line_in_cell);
        const CellRow right = fetch_cell(load_be16(names + 2), row.line_in_cell);
        store_cell_row(pixels, left);
        store_cell_row(pixels + 8, right);
    }

    [[nodiscard]] CellRow fetch_cell(u16 name, u32 line) const {
        const u32 row = flipped_vertically(name) ? last_line_in_cell - line : line;
        return fetch_cell_row(state_, name, name, row, height_shift);
    }

    void fetch_window(int begin, int end, Layer& layer) const {
        const NameRow row{registers_.window_table_address(),
                          (line_ >> height_shift) * (registers_.h40() ? 128 : 64),
                          line_ & last_line_in_cell};
        for (int column = std::max(begin, 0); column < end; ++column) {
            fetch_column(row, column, layer.at(column * column_width));
        }
    }

    void fetch_plane(Plane plane, int begin, int end, Layer& layer) const {
        const auto index = static_cast<unsigned>(plane);
        const u32 scroll = state_.latches.horizontal_scroll[index];
        // The forbidden width, code 2, is 32 cells.
        constexpr std::array<u32, 4> column_masks{15, 31, 15, 63};
        const u32 column_mask = column_masks[registers_.plane_width_code()];
        const bool column_scroll = registers_.column_scroll();
        u8* const origin = layer.at(static_cast<int>(scroll % column_width));

        NameRow row = name_row(plane, state_.latches.vertical_scroll[index]);
        for (int column = begin; column < end; ++column) {
            if (column_scroll) {
                row = name_row(plane, scroll_of_column(column, index));
            }
            fetch_column(row, (column - scroll / column_width) & column_mask,
                         origin + column * column_width);
        }
    }

    [[nodiscard]] NameRow name_row(Plane plane, u32 vertical_scroll) const {
        // The forbidden width shows the table's first row on every line.
        constexpr std::array<u32, 4> row_bytes{64, 128, 0, 256};
        const u32 y = line_ + vertical_scroll;
        const u32 cell_row = (y >> height_shift) & (registers_.plane_height_code() << 5 | 31);
        return {registers_.name_table_address(plane),
                cell_row * row_bytes[registers_.plane_width_code()], y & last_line_in_cell};
    }

    // The part column has no VSRAM entry. In H40 it sees the last two words read, both at once.
    [[nodiscard]] u32 scroll_of_column(int column, unsigned plane_index) const {
        if (column == first_column) {
            return registers_.h40() ? state_.vsram[38] & state_.vsram[39] : 0;
        }
        return state_.vsram[column * 2 + plane_index];
    }

    // The window used the fetch that plane A's part column needed, so the next column shows there.
    void repeat_column_after_window(int column, Layer& layer) const {
        const int fine_scroll = state_.latches.horizontal_scroll[0] % column_width;
        u8* const gap = layer.at(column * column_width);
        std::copy_n(gap + column_width, fine_scroll, gap);
    }

    const State& state_;
    const Registers& registers_;
    u32 v_;
    u32 line_;
};

}  // namespace

void fetch_columns(const State& state, u32 v, int begin, int end, Layer& plane_a, Layer& plane_b) {
    if (state.beam.double_resolution()) {
        LineFetcher<4>{state, v}.fetch(begin, end, plane_a, plane_b);
    } else {
        LineFetcher<3>{state, v}.fetch(begin, end, plane_a, plane_b);
    }
}

}  // namespace scarab::vdp

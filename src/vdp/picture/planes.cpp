#include "vdp/picture/planes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "vdp/picture/avx2.hpp"
#include "vdp/picture/cell_row.hpp"
#include "vdp/video_memory.hpp"

namespace scarab::vdp {

namespace {

constexpr int first_column = -1;
constexpr int most_columns = widest_picture / column_width + 1;

// A row of a name table, and the line within its cells.
struct NameRow {
    u32 table = 0;
    u32 offset = 0;
    u32 line_in_cell = 0;

    // A name table wraps inside 8 KB.
    [[nodiscard]] u32 address_of(u32 column) const {
        return table + (offset + column * 4) % 0x2000;
    }
};

u32 row_in_cell(u16 name, u32 line, unsigned height_shift) {
    return flipped_vertically(name) ? (1U << height_shift) - 1 - line : line;
}

// The columns of a line that the window takes.
struct WindowSpan {
    int begin = first_column;
    int end = first_column;
};

// Bit 7 of each window register chooses the far side of its boundary.
WindowSpan window_span(const LineLatches& latches, u32 v) {
    constexpr int past_last_column = 32;
    const bool below = bits<7, 3>(v) >= bits<4, 0>(latches.window_vertical);
    const int boundary = static_cast<int>(bits<4, 0>(latches.window_horizontal));
    if (below == bit<7>(latches.window_vertical)) {
        return {first_column, past_last_column};
    }
    if (bit<7>(latches.window_horizontal)) {
        return {boundary, past_last_column};
    }
    return {first_column, boundary > 0 ? boundary : first_column};
}

// The pattern's four bytes in memory order, mirrored if the name says so.
template <unsigned height_shift>
[[gnu::always_inline]] inline u32 load_pattern(const u8* vram, u32 name, u32 line_in_cell) {
    const auto load = [&](u32 row) {
        u32 pattern = 0;
        std::memcpy(&pattern, vram + pattern_address(name, row, height_shift, false) % vram_size,
                    4);
        return pattern;
    };
    if (!flipped_vertically(name) && !flipped_horizontally(name)) [[likely]] {
        return load(line_in_cell);
    }
    const u32 pattern = load(row_in_cell(name, line_in_cell, height_shift));
    if (!flipped_horizontally(name)) {
        return pattern;
    }
    const u32 reversed = __builtin_bswap32(pattern);
    return (reversed & 0x0F0F'0F0F) << 4 | (reversed >> 4 & 0x0F0F'0F0F);
}

// Both cells of a column at once, from 64 KB of VRAM.
template <unsigned height_shift>
[[gnu::always_inline]] inline Pixels load_column(const u8* vram, const NameRow& row, u32 column) {
    using Patterns = u32 __attribute__((vector_size(16)));
    using CellRows = CellRow __attribute__((vector_size(16)));
    const u32 names = load_be32(vram + row.address_of(column) % vram_size);
    const auto pairs = std::bit_cast<Pixels>(
        Patterns{load_pattern<height_shift>(vram, names >> 16, row.line_in_cell),
                 load_pattern<height_shift>(vram, names, row.line_in_cell)});
    const Pixels colours = __builtin_shufflevector(pairs >> 4, pairs & pixel_colour, 0, 16, 1, 17,
                                                   2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    return colours |
           std::bit_cast<Pixels>(CellRows{attributes_of(names >> 16), attributes_of(names)});
}

template <unsigned height_shift>
class LineFetcher {
public:
    LineFetcher(const State& state, u32 v, Layers& layers, KnownNames* known)
        : state_{state},
          registers_{state.registers},
          layers_{layers},
          line_{state.beam.picture_line(v)},
          window_{window_span(state.latches, v)},
          known_{known} {}

    // All eight slots of each column at once. Not for 128 KB mode.
    void fetch_columns(int begin, int end) const {
        fetch_plane(Plane::B, begin, end);
        if (window_.end == first_column) {
            fetch_plane(Plane::A, begin, end);
        } else {
            fetch_plane_a_and_window(begin, end);
        }
    }

    [[gnu::noinline]] void fetch_plane_a_and_window(int begin, int end) const {
        const int window_begin = std::clamp(window_.begin, begin, end);
        const int window_end = std::clamp(window_.end, begin, end);
        fetch_plane(Plane::A, begin, window_begin);
        if (window_end > std::max(window_begin, 0)) {
            fetch_window(std::max(window_begin, 0), window_end);
        }
        fetch_plane(Plane::A, window_end, end);
        if (window_end < end && follows_window(window_end)) {
            fill_gap_after_window();
        }
    }

    // Each plane has four slots: two names, one that is not its own, and two patterns.
    [[gnu::noinline]] void run_slot(int slot, std::optional<ColumnNames>& held) const {
        const Plane plane = slot % slots_per_column < 4 ? Plane::A : Plane::B;
        if (slot % 4 == 0) {
            held = read_names(plane, slot / slots_per_column + first_column);
        } else if (slot % 4 >= 2 && held) {
            read_pattern(plane, *held, slot % 2);
        }
    }

    // Whether the line has names or patterns in a block of VRAM. Not for column scroll or 128 KB
    // mode.
    [[nodiscard]] bool reads_block(u32 block) const {
        const auto plane_reads = [&](Plane plane) {
            return row_reads(name_row(plane, vertical_scroll(plane, 0)), column_mask() + 1, block);
        };
        return plane_reads(Plane::A) || plane_reads(Plane::B) ||
               (window_.begin < window_.end && row_reads(window_row(), window_columns(), block));
    }

private:
    static constexpr u32 last_line_in_cell = (1U << height_shift) - 1;

    struct NameTable {
        u32 address;
        u32 row_mask;
        u32 row_bytes;

        [[nodiscard]] NameRow row_at(u32 y) const {
            return {address, (y >> height_shift & row_mask) * row_bytes, y & last_line_in_cell};
        }
    };

    [[nodiscard]] std::optional<ColumnNames> read_names(Plane plane, int column) const {
        const auto read = [&](const NameRow& row, u32 table_column, int x) {
            return ColumnNames{fetch_long(state_, row.address_of(table_column)), row.line_in_cell,
                               x, plane == Plane::A && follows_window(column)};
        };
        if (plane == Plane::B || column < window_.begin || column >= window_.end) {
            return read(name_row(plane, vertical_scroll(plane, column)),
                        (column - coarse_scroll(plane)) & column_mask(),
                        column * column_width + fine_scroll(plane));
        }
        if (column == first_column) {
            return std::nullopt;
        }
        return read(window_row(), column, column * column_width);
    }

    void read_pattern(Plane plane, const ColumnNames& column, int cell) const {
        const auto name = static_cast<u16>(cell == 0 ? column.names >> 16 : column.names);
        const u32 address =
            pattern_address(name, row_in_cell(name, column.line_in_cell, height_shift),
                            height_shift, registers_.upper_patterns(plane));
        store_cell_row(layer(plane).at(column.x + cell * 8),
                       unpack_cell_row(fetch_long(state_, address), name));
        if (column.follows_window) {
            fill_gap_after_window();
        }
    }

    [[gnu::always_inline]] void fetch_plane(Plane plane, int begin, int end) const {
        if (avx2::is_built && is_wide(begin, end)) {
            fetch_plane_wide(plane, begin, end);
        } else if (begin < end) {
            fetch_plane_by_column(plane, begin, end);
        }
    }

    [[nodiscard]] bool is_wide(int begin, int end) const {
        return known_ != nullptr && end - begin >= avx2::fewest_columns;
    }

    [[gnu::always_inline]] void fetch_plane_wide(Plane plane, int begin, int end) const {
        u8* const pixels = layer(plane).at(begin * column_width + fine_scroll(plane));
        if (registers_.column_scroll()) {
            fetch_scrolled_columns(plane, begin, end - begin, pixels);
        } else {
            fetch_run(static_cast<unsigned>(plane), name_row(plane, vertical_scroll(plane, begin)),
                      begin - coarse_scroll(plane), end - begin, column_mask(), pixels);
        }
    }

    [[gnu::always_inline]] void fetch_run(unsigned index, const NameRow& row, u32 first,
                                          int columns, u32 mask, u8* pixels) const {
        const u8* const vram = state_.vram.data();
        avx2::CellRun& run = known_->runs[index];
        const u32 key = (row.address_of(0) + (first & mask) * 4) << 16 | mask << 8 | columns << 1 |
                        height_shift % 2;
        if (std::exchange(known_->keys[index], key) != key) {
            avx2::read_names(run, columns, vram + row.address_of(0), first, mask, height_shift);
        }
        avx2::fetch_cells(run, vram, row.line_in_cell, pixels);
    }

    [[gnu::noinline]] void fetch_scrolled_columns(Plane plane, int begin, int columns,
                                                  u8* pixels) const {
        const u8* const vram = state_.vram.data();
        std::array<u32, most_columns> names;
        std::array<u32, most_columns> lines;
        const NameTable table = name_table(plane);
        const u32 first = begin - coarse_scroll(plane);
        const u32 mask = column_mask();
        const auto read = [&](int i, u32 scroll) {
            const NameRow row = table.row_at(line_ + scroll);
            std::memcpy(&names[i], vram + row.address_of((first + i) & mask), sizeof(u32));
            lines[i] = row.line_in_cell;
        };
        read(0, vertical_scroll(plane, begin));
        for (int i = 1; i < columns; ++i) {
            read(i, own_scroll(plane, begin + i));
        }
        const auto index = static_cast<unsigned>(plane);
        known_->keys[index] = KnownNames::unknown;
        avx2::read_scattered_names(known_->runs[index], columns, names.data(), lines.data(),
                                   height_shift);
        avx2::fetch_cells(known_->runs[index], vram, 0, pixels);
    }

    [[gnu::noinline]] void fetch_plane_by_column(Plane plane, int begin, int end) const {
        const u8* const vram = state_.vram.data();
        const u32 coarse = coarse_scroll(plane);
        const int fine = fine_scroll(plane);
        const u32 mask = column_mask();
        Layer& pixels = layer(plane);
        // Without column scroll, one row of names serves them all.
        const int step = registers_.column_scroll() ? 1 : end - begin;
        for (int first = begin; first < end; first += step) {
            const NameRow row = name_row(plane, vertical_scroll(plane, first));
            for (int column = first; column < first + step; ++column) {
                pixels.store(column * column_width + fine,
                             load_column<height_shift>(vram, row, (column - coarse) & mask));
            }
        }
    }

    void fetch_window(int begin, int end) const {
        const NameRow row = window_row();
        // A line that began in H40 runs off the end of H32's row.
        if (avx2::is_built && is_wide(begin, end) && end <= static_cast<int>(window_columns())) {
            fetch_run(KnownNames::window, row, begin, end - begin, window_columns() - 1,
                      layers_.plane_a.at(begin * column_width));
            return;
        }
        for (int column = begin; column < end; ++column) {
            layers_.plane_a.store(column * column_width,
                                  load_column<height_shift>(state_.vram.data(), row, column));
        }
    }

    [[nodiscard]] bool row_reads(const NameRow& row, u32 columns, u32 block) const {
        const u32 address = block * vram_block_size;
        const u32 first = row.address_of(0);
        // In memory order, so that the search needs no swapping.
        const u16 tile = __builtin_bswap16(address >> (height_shift + 2));
        const u16 tile_mask = __builtin_bswap16(0xFFFF >> (height_shift + 2));
        const u8* const names = &state_.vram[first];
        u16 found = 0;
        for (std::size_t cell = 0; cell < columns * 2; ++cell) {
            u16 name = 0;
            std::memcpy(&name, names + cell * 2, sizeof name);
            found |= (name & tile_mask) == tile ? 1 : 0;
        }
        return found != 0 || address - first < columns * 4;
    }

    [[nodiscard]] u32 window_columns() const { return registers_.h40() ? 32 : 16; }

    [[nodiscard]] NameRow window_row() const {
        return {registers_.window_table_address(),
                (line_ >> height_shift) % 32 * window_columns() * 4, line_ & last_line_in_cell};
    }

    [[nodiscard]] NameTable name_table(Plane plane) const {
        // The forbidden width shows the table's first row on every line.
        static constexpr std::array<u32, 4> row_bytes{64, 128, 0, 256};
        return {registers_.name_table_address(plane), registers_.plane_height_code() << 5 | 31,
                row_bytes[registers_.plane_width_code()]};
    }

    [[nodiscard]] NameRow name_row(Plane plane, u32 scroll) const {
        return name_table(plane).row_at(line_ + scroll);
    }

    // The forbidden width, code 2, is 32 cells.
    [[nodiscard]] u32 column_mask() const {
        static constexpr std::array<u32, 4> masks{15, 31, 15, 63};
        return masks[registers_.plane_width_code()];
    }

    [[nodiscard]] u32 vertical_scroll(Plane plane, int column) const {
        if (!registers_.column_scroll()) {
            return state_.latches.vertical_scroll[static_cast<unsigned>(plane)];
        }
        // The part column has no VSRAM entry. In H40 it sees the last two words read, both at once.
        if (column == first_column) {
            return registers_.h40() ? state_.vsram[38] & state_.vsram[39] : 0;
        }
        return own_scroll(plane, column);
    }

    [[nodiscard]] u32 own_scroll(Plane plane, int column) const {
        return state_.vsram[column * 2 + static_cast<int>(plane)];
    }

    [[nodiscard]] u16 horizontal_scroll(Plane plane) const {
        return state_.latches.horizontal_scroll[static_cast<unsigned>(plane)];
    }
    [[nodiscard]] u32 coarse_scroll(Plane plane) const {
        return horizontal_scroll(plane) / column_width;
    }
    [[nodiscard]] int fine_scroll(Plane plane) const {
        return horizontal_scroll(plane) % column_width;
    }

    [[nodiscard]] Layer& layer(Plane plane) const {
        return plane == Plane::A ? layers_.plane_a : layers_.plane_b;
    }

    [[nodiscard]] bool follows_window(int column) const {
        return column == window_.end && column > 0;
    }

    // The window used the fetch that plane A's part column needed, so the next column shows there.
    void fill_gap_after_window() const {
        u8* const gap = layers_.plane_a.at(window_.end * column_width);
        std::copy_n(gap + column_width, fine_scroll(Plane::A), gap);
    }

    const State& state_;
    const Registers& registers_;
    Layers& layers_;
    u32 line_;
    WindowSpan window_;
    KnownNames* known_;  // null without AVX2
};

}  // namespace

bool window_covers(const LineLatches& latches, u32 v, int x) {
    const WindowSpan span = window_span(latches, v);
    return x / column_width >= span.begin && x / column_width < span.end;
}

template <unsigned height_shift>
void PlaneCursor::fetch_cells_until(int slot, const State& state) {
    const LineFetcher<height_shift> fetcher{state, v_, layers_, use_avx2_ ? &known_ : nullptr};
    while (next_slot_ < slot) {
        const int whole_columns = (slot - next_slot_) / slots_per_column;
        if (next_slot_ % slots_per_column == 0 && whole_columns > 0 &&
            !state.registers.vram_128k()) {
            const int column = next_slot_ / slots_per_column + first_column;
            fetcher.fetch_columns(column, column + whole_columns);
            next_slot_ += whole_columns * slots_per_column;
        } else {
            fetcher.run_slot(next_slot_++, held_);
        }
    }
}

void PlaneCursor::begin_line(u32 v, int width, bool fetches) {
    v_ = v;
    width_ = width;
    next_slot_ = 0;
    slot_count_ = fetches ? (width / column_width + 1) * slots_per_column : 0;
    held_.reset();
    if (!fetches) {
        forget_names();
        clear_planes();
    }
}

void PlaneCursor::clear_planes() {
    if (!std::exchange(planes_are_clear_, true)) {
        layers_.plane_a.clear();
        layers_.plane_b.clear();
    }
}

void PlaneCursor::fetch_until(int slot, const State& state) {
    const bool display_on = state.registers.display_enabled();
    if (next_slot_ == 0 && slot == slot_count_ && display_on) {
        // A whole line covers all but parts of the two margins.
        for (Layer* plane : {&layers_.plane_a, &layers_.plane_b}) {
            plane->store(-column_width, Pixels{});
            plane->store(width_, Pixels{});
        }
    } else if (next_slot_ == 0) {
        clear_planes();
    }

    if (!display_on) {
        // The slots went to the FIFO, and their cells stay clear.
        next_slot_ = slot;
        held_.reset();
        return;
    }
    planes_are_clear_ = false;
    if (state.beam.double_resolution()) {
        fetch_cells_until<4>(slot, state);
    } else {
        fetch_cells_until<3>(slot, state);
    }
}

bool PlaneCursor::may_read_block(u32 block, const State& state) const {
    const Registers& registers = state.registers;
    if (next_slot_ % slots_per_column != 0 || registers.column_scroll() || registers.vram_128k() ||
        registers.width() != width_) {
        return true;
    }
    return state.beam.double_resolution()
               ? LineFetcher<4>{state, v_, layers_, nullptr}.reads_block(block)
               : LineFetcher<3>{state, v_, layers_, nullptr}.reads_block(block);
}

}  // namespace scarab::vdp

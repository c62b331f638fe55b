#include "debugger/video/planes.hpp"

#include <algorithm>

#include "vdp/video_memory.hpp"

namespace scarab::debugger::video {

const char* plane_word(Plane plane) {
    return std::array{"a", "b", "window"}[static_cast<unsigned>(plane)];
}

const char* plane_title(Plane plane) {
    return std::array{"Plane A", "Plane B", "Window"}[static_cast<unsigned>(plane)];
}

PlaneShape shape_of(const Registers& registers, Plane plane) {
    const int cell_height = tile_height(registers);
    if (plane == Plane::Window) {
        return {registers.window_table_address(), registers.h40() ? 64 : 32, 32, cell_height, 31};
    }
    // A table wraps inside 8 KB, and the forbidden width shows its first row on every line.
    constexpr int most_cells = 4096;
    const u32 width_code = registers.plane_width_code();
    const auto row_mask = static_cast<int>(registers.plane_height_code() << 5 | 31);
    const int columns = std::array{32, 64, 32, 128}[width_code];
    const int rows =
        width_code == 2 ? 1 : std::min((row_mask | row_mask >> 1) + 1, most_cells / columns);
    return {registers.name_table_address(plane == Plane::A ? vdp::Plane::A : vdp::Plane::B),
            columns, rows, cell_height, row_mask};
}

Cell cell_at(const State& state, Plane plane, int column, int row) {
    const u32 address = shape_of(state.registers, plane).address_of(column, row);
    return {plane, column, row, address % vdp::vram_size, {vdp::fetch_word(state, address)}};
}

std::optional<Cell> cell_holding(const State& state, u32 address) {
    for (const Plane plane : all_planes) {
        const PlaneShape shape = shape_of(state.registers, plane);
        const auto index = static_cast<int>((address - shape.table) % vdp::vram_size / 2);
        const int row = index / shape.columns;
        if (row < shape.rows && (row & shape.row_mask) == row) {
            return cell_at(state, plane, index % shape.columns, row);
        }
    }
    return std::nullopt;
}

// Bit 7 of each register chooses the far side of its boundary.
WindowSpan window_span(u8 horizontal, u8 vertical, int line, int width) {
    const bool below = bits<7, 3>(line) >= bits<4, 0>(vertical);
    const int boundary = std::min(static_cast<int>(bits<4, 0>(horizontal)) * 16, width);
    if (below == bit<7>(vertical)) {
        return {0, width};
    }
    return bit<7>(horizontal) ? WindowSpan{boundary, width} : WindowSpan{0, boundary};
}

std::vector<Cell> cells_in_use(const State& state, Plane plane) {
    const Registers& registers = state.registers;
    const PlaneShape shape = shape_of(registers, plane);
    const int rows = plane == Plane::Window ? registers.height() / 8 : shape.rows;
    std::vector<Cell> cells;
    cells.reserve(static_cast<std::size_t>(rows) * shape.columns);
    for (int row = 0; row < rows; ++row) {
        const WindowSpan span = plane == Plane::Window ? window_span(registers.window_horizontal(),
                                                                     registers.window_vertical(),
                                                                     row * 8, registers.width())
                                                       : WindowSpan{0, shape.width()};
        for (int column = span.left / tile_width; column < span.right / tile_width; ++column) {
            const u32 address = shape.address_of(column, row);
            cells.push_back(
                {plane, column, row, address % vdp::vram_size, {vdp::fetch_word(state, address)}});
        }
    }
    return cells;
}

IndexedPicture plane_picture(const State& state, Plane plane, bool shades_low) {
    const PlaneShape shape = shape_of(state.registers, plane);
    const bool upper =
        state.registers.upper_patterns(plane == Plane::B ? vdp::Plane::B : vdp::Plane::A);
    auto picture =
        IndexedPicture::blank(shape.width(), shape.height(), colours_of(state, shades_low));
    for (int row = 0; row < shape.rows; ++row) {
        for (int column = 0; column < shape.columns; ++column) {
            const TileName name{vdp::fetch_word(state, shape.address_of(column, row))};
            TileLook look = TileLook::of(name);
            look.first_colour += shades_low && !name.priority() ? vdp::cram_words : 0;
            draw_fetched_tile(state, name.tile(), upper, picture, column * tile_width,
                              row * shape.cell_height, look);
        }
    }
    return picture;
}

}  // namespace scarab::debugger::video

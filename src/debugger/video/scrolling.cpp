#include "debugger/video/scrolling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "debugger/past/past.hpp"
#include "machine/machine.hpp"
#include "vdp/video_memory.hpp"

namespace scarab::debugger::video {

namespace {

constexpr int scroll_column_width = 16;

LineScroll latched_scroll(const State& state, const vdp::LineLatches& latches, int line) {
    const Registers& registers = state.registers;
    LineScroll scroll{.width = registers.width(),
                      .horizontal = latches.horizontal_scroll,
                      .by_columns = registers.column_scroll(),
                      .window = window_span(latches.window_horizontal, latches.window_vertical,
                                            line, registers.width())};
    for (unsigned plane = 0; plane < 2; ++plane) {
        auto& vertical = scroll.vertical[plane];
        vertical.fill(latches.vertical_scroll[plane]);
        if (scroll.by_columns) {
            // The part column has no entry. In H40 it sees the last two words, both at once.
            vertical[0] = registers.h40() ? state.vsram[38] & state.vsram[39] : 0;
            for (unsigned column = 1; column < vertical.size(); ++column) {
                vertical[column] = state.vsram[(column - 1) * 2 + plane];
            }
        }
    }
    return scroll;
}

// When the V counter moves on, the latches still hold what the line before was drawn with.
class ScrollRecorder final : public Witness {
public:
    void notice(const Event& event, const Sight& sight) override {
        if (event.kind != Event::Kind::Line) {
            return;
        }
        const State& state = sight.machine().state().vdp;
        const int line = static_cast<int>(event.value) - 1;
        if (line == 0) {
            lines_.clear();
        }
        if (line != std::ssize(lines_) || line >= state.registers.height()) {
            return;
        }
        lines_.push_back(state.registers.display_enabled()
                             ? std::optional{latched_scroll(state, state.latches, line)}
                             : std::nullopt);
        if (line + 1 == state.registers.height()) {
            finish(scrolling_of(state));
        }
    }

    std::optional<Scrolling> changed;

private:
    void finish(const Scrolling& at_end) {
        Scrolling drawn = at_end;
        for (std::size_t line = 0; line < drawn.size(); ++line) {
            drawn[line] = lines_[line].value_or(at_end[line]);
        }
        changed = drawn != at_end ? std::optional{std::move(drawn)} : std::nullopt;
    }

    std::vector<std::optional<LineScroll>> lines_;  // nothing where the display was off
};

// A bit for each pixel of a plane, and an empty row after the last.
class PixelSet {
public:
    explicit PixelSet(const PlaneShape& shape)
        : words_in_row_{shape.width() / 64},
          words_(std::size_t{1} * words_in_row_ * (shape.height() + 1)) {}

    // It wraps round the row.
    void add(int x, int y, int length) {
        while (length > 0) {
            const int count = std::min(length, 64 - x % 64);
            words_[y * words_in_row_ + x / 64 % words_in_row_] |= ~u64{0} >> (64 - count) << x % 64;
            x += count;
            length -= count;
        }
    }

    [[nodiscard]] std::span<const u64> row(int y) const {
        return std::span{words_}.subspan(std::size_t{1} * y * words_in_row_, words_in_row_);
    }

private:
    int words_in_row_;
    std::vector<u64> words_;
};

// Calls `visit(start, length)` for each run of ones in the words that `word_at` gives.
void for_each_run(std::size_t words, auto word_at, auto visit) {
    int start = 0;
    bool inside = false;
    for (std::size_t index = 0; index < words; ++index) {
        const u64 word = word_at(index);
        for (u64 changes = word ^ (word << 1 | u64{inside}); changes != 0; changes &= changes - 1) {
            const int x = static_cast<int>(index) * 64 + std::countr_zero(changes);
            if (inside) {
                visit(start, x - start);
            }
            start = x;
            inside = !inside;
        }
    }
    if (inside) {
        visit(start, static_cast<int>(words) * 64 - start);
    }
}

// A plane no wider than the screen has no outline at its sides, so this shows where it is cut.
void add_left_edges(const std::vector<Stretch>& stretches, std::vector<PixelArea>& edges) {
    const std::size_t before = edges.size();
    for (const Stretch& stretch : stretches) {
        if (stretch.x != 0) {
            continue;
        }
        if (edges.size() > before && edges.back().x == stretch.plane_x &&
            edges.back().y + edges.back().height == stretch.plane_y) {
            ++edges.back().height;
        } else {
            edges.push_back({stretch.plane_x, stretch.plane_y, 0, 1});
        }
    }
}

}  // namespace

Scrolling scrolling_of(const State& state) {
    const Registers& registers = state.registers;
    vdp::LineLatches latches{.vertical_scroll = {state.vsram[0], state.vsram[1]},
                             .window_horizontal = registers.window_horizontal(),
                             .window_vertical = registers.window_vertical()};
    Scrolling scrolling;
    scrolling.reserve(registers.height());
    for (int line = 0; line < registers.height(); ++line) {
        const u32 entry = vdp::fetch_long(
            state, registers.scroll_table_address() + (line & registers.scroll_line_mask()) * 4);
        latches.horizontal_scroll = {static_cast<u16>(entry >> 16), static_cast<u16>(entry)};
        scrolling.push_back(latched_scroll(state, latches, line));
    }
    return scrolling;
}

std::optional<Scrolling> raster_scrolling(Past& past) {
    const auto frame = past.last_frame();
    if (!frame) {
        return std::nullopt;
    }
    ScrollRecorder recorder;
    past.replay_frames(*frame, *frame, recorder);
    return std::move(recorder.changed);
}

std::vector<Stretch> stretches_of(const Scrolling& scrolling, const Registers& registers,
                                  Plane plane) {
    const PlaneShape shape = shape_of(registers, plane);
    const int rows = rows_in_line(registers);
    const unsigned index = plane == Plane::B ? 1 : 0;
    std::vector<Stretch> stretches;
    stretches.reserve(scrolling.size() * rows);
    for (int y = 0; y < std::ssize(scrolling) * rows; ++y) {
        const LineScroll& line = scrolling[y / rows];
        const int across = line.horizontal[index];
        const int fine = across % scroll_column_width;
        const auto add_scrolled = [&](int x, int end) {
            while (x < end) {
                const int column = (x - fine + scroll_column_width) / scroll_column_width;
                const int stop =
                    line.by_columns ? std::min(column * scroll_column_width + fine, end) : end;
                stretches.push_back({x, y, stop - x, (x - across) & (shape.width() - 1),
                                     (y + line.vertical[index][column]) & (shape.height() - 1)});
                x = stop;
            }
        };
        const auto [left, right] = line.window;
        if (plane == Plane::B) {
            add_scrolled(0, line.width);
        } else if (plane == Plane::A) {
            add_scrolled(0, left);
            add_scrolled(right, line.width);
        } else if (left < right) {
            stretches.push_back({left, y, right - left, left, y});
        }
    }
    return stretches;
}

VisibleArea visible_area(const Scrolling& scrolling, const Registers& registers, Plane plane) {
    const PlaneShape shape = shape_of(registers, plane);
    const std::vector<Stretch> stretches = stretches_of(scrolling, registers, plane);
    PixelSet seen{shape};
    for (const Stretch& stretch : stretches) {
        seen.add(stretch.plane_x, stretch.plane_y, stretch.length);
    }

    VisibleArea area;
    auto above = seen.row(shape.height());
    const auto add_edges_above = [&](std::span<const u64> row, int y) {
        for_each_run(
            row.size(), [&](std::size_t at) { return row[at] ^ above[at]; },
            [&](int x, int length) {
                area.edges.push_back({x, y, length, 0});
            });
        above = row;
    };
    // A band is rows that are all alike.
    for (int y = 0, band = 1; y < shape.height(); y += band) {
        const auto row = seen.row(y);
        for (band = 1; y + band < shape.height() && std::ranges::equal(row, seen.row(y + band));) {
            ++band;
        }
        add_edges_above(row, y);
        for_each_run(
            row.size(), [&](std::size_t at) { return row[at]; },
            [&](int x, int length) {
                area.edges.insert(area.edges.end(), {{x, y, 0, band}, {x + length, y, 0, band}});
            });
        for_each_run(
            row.size(), [&](std::size_t at) { return ~row[at]; },
            [&](int x, int length) {
                area.unseen.push_back({x, y, length, band});
            });
    }
    add_edges_above(seen.row(shape.height()), shape.height());
    if (shape.width() <= registers.width()) {
        add_left_edges(stretches, area.edges);
    }
    return area;
}

std::string scrolling_text(const Scrolling& scrolling, const Registers& registers, Plane plane) {
    const std::vector<Stretch> stretches = stretches_of(scrolling, registers, plane);
    if (stretches.empty()) {
        return "not on the screen";
    }
    if (plane == Plane::Window) {
        return "fixed";
    }
    const PlaneShape shape = shape_of(registers, plane);
    const auto left_of = [&](const Stretch& one) {
        return (one.plane_x - one.x) & (shape.width() - 1);
    };
    const auto top_of = [&](const Stretch& one) {
        return (one.plane_y - one.y) & (shape.height() - 1);
    };
    const auto text_of_axis = [&](auto position, const char* otherwise) {
        const int first = position(stretches.front());
        const bool is_even = std::ranges::all_of(
            stretches, [&](const Stretch& one) { return position(one) == first; });
        return is_even ? std::to_string(first) : otherwise;
    };
    return fmt::format(
        "X {}, Y {}",
        text_of_axis(left_of, registers.scroll_line_mask() == 0xF8 ? "by row" : "by line"),
        text_of_axis(top_of, scrolling.front().by_columns ? "by column" : "by line"));
}

}  // namespace scarab::debugger::video

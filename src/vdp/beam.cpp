// The beam's way through lines and frames, and the interrupts that it raises.
#include <algorithm>

#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

constexpr int shortest_picture = 224;

// This is over before a line interrupt's handler can run, so its writes show a line later.
void latch_line(State& state) {
    state.latches.vertical_scroll = {state.vsram[0], state.vsram[1]};
    state.latches.window_horizontal = state.registers.window_horizontal();
    state.latches.window_vertical = state.registers.window_vertical();
}

void read_scroll_table(State& state) {
    if (!state.blanking()) {
        const Registers& registers = state.registers;
        const u32 entry = fetch_long(state, registers.scroll_table_address() +
                                                (state.beam.v & registers.scroll_line_mask()) * 4);
        state.latches.horizontal_scroll = {static_cast<u16>(entry >> 16), static_cast<u16>(entry)};
    }
}

void next_line(State& state) {
    Beam& beam = state.beam;
    if (beam.in_vblank) {
        state.line_counter = state.registers.line_interrupt_interval();
    } else if (state.line_counter-- == 0) {
        state.line_counter = state.registers.line_interrupt_interval();
        state.line_interrupt_pending = true;
    }

    beam.line_start += ticks_per_line;
    if (beam.v + 1 < shortest_picture) [[likely]] {
        ++beam.v;
        beam.frame_ends = false;
        return;
    }
    beam.v = next_v(state);
    // Blanking begins only on meeting the height exactly, so a program that changes the height at
    // the right moment has none. Its frame ends where the counter wraps.
    const bool at_height = beam.v == state.registers.height();
    beam.frame_ends = !beam.in_vblank && (at_height || beam.v == Beam::last_line);
    beam.in_vblank = (beam.in_vblank || at_height) && beam.v != Beam::last_line;
}

}  // namespace

State power_on(VideoStandard standard) {
    // The 68000 leaves reset with the beam about two thirds down the picture.
    State state;
    state.standard = standard;
    state.beam.v = standard == VideoStandard::Ntsc ? 0x9F : 0x84;
    return state;
}

void Vdp::run_stages(Ticks limit) {
    State& state = state_;
    const LineTiming& line = timing();
    while (run_rest_of_line(state, line, limit)) {
    }
}

// Runs the stages that start by `limit`. True if the next line has begun.
[[gnu::always_inline]] inline bool Vdp::run_rest_of_line(State& state, const LineTiming& line,
                                                         Ticks limit) {
    Beam& beam = state.beam;
    const Ticks line_start = beam.line_start;
    const auto reach = [&](Stage stage) {
        beam.next_stage = stage;
        return line.start_of(stage) <= limit - line_start;
    };
    const auto move_clock_to = [&](Stage stage) {
        state.clock = std::max(state.clock, line_start + line.start_of(stage));
    };
    switch (beam.next_stage) {
        case Stage::Latch:
            if (!reach(Stage::Latch)) {
                return false;
            }
            latch_line(state);
            // The frame ends with its last pixel, so that a game which waits for the blanking flag
            // and then reads the pads sees those of the next.
            if (beam.frame_ends) {
                renderer_.finish_frame();
                frame_finished_ = true;
            }
            [[fallthrough]];
        case Stage::ReadScroll:
            if (!reach(Stage::ReadScroll)) {
                return false;
            }
            read_scroll_table(state);
            renderer_.next_row();
            [[fallthrough]];
        case Stage::DrawSprites:
            if (!reach(Stage::DrawSprites)) {
                return false;
            }
            sprites_.draw(renderer_.is_enabled());
            [[fallthrough]];
        case Stage::RaiseInterrupt:
            if (!reach(Stage::RaiseInterrupt)) {
                return false;
            }
            if (beam.frame_ends) {
                move_clock_to(Stage::RaiseInterrupt);
                begin_next_field();
            }
            [[fallthrough]];
        case Stage::FinishColumns:
            if (!reach(Stage::FinishColumns)) {
                return false;
            }
            renderer_.finish_fetching();
            sprites_.finish_attributes();
            [[fallthrough]];
        case Stage::NextLine:
            if (!reach(Stage::NextLine)) {
                return false;
            }
    }
    move_clock_to(Stage::NextLine);
    next_line(state);
    beam.next_stage = Stage::Latch;
    if (listener_ != nullptr) {
        listener_->line_began(beam.v);
    }
    return true;
}

void Vdp::begin_next_field() {
    Beam& beam = state_.beam;
    renderer_.fetch_until(state_.clock);
    if (beam.in_vblank) {
        state_.frame_interrupt_pending = true;
        vertical_interrupt_ = true;
    }
    sprites_.restart();
    beam.interlace = state_.registers.interlace();
    beam.odd_field = beam.interlace != Interlace::Off && !beam.odd_field;
}

u16 last_v_before_jump(const State& state) {
    const bool v30 = state.registers.v30();
    if (state.standard == VideoStandard::Pal) {
        return (v30 ? 0x10A : 0x102) - (state.beam.interlace != Interlace::Off ? 1 : 0);
    }
    // An NTSC console has no sync for 240 lines, and its picture rolls. The frame is kept at its
    // usual length, so that such a game stays playable.
    return v30 ? 0xFF : 0xEA;
}

u16 next_v(const State& state) {
    const Beam& beam = state.beam;
    const int next = beam.v + 1;
    if (beam.v != last_v_before_jump(state)) {
        return next & Beam::last_line;
    }
    int lines = lines_per_frame(state.standard);
    if (beam.interlace != Interlace::Off) {
        // Fields take turns at 262 and 263 lines, or 312 and 313.
        lines += (beam.odd_field ? 1 : 0) - (state.standard == VideoStandard::Pal ? 1 : 0);
    }
    return (next + 0x200 - lines) & Beam::last_line;
}

// The VDP does not look at the level being acknowledged: it clears the one that it is raising.
void Vdp::acknowledge_interrupt() {
    if (raises_frame_interrupt()) {
        state_.frame_interrupt_pending = false;
    } else if (raises_line_interrupt()) {
        state_.line_interrupt_pending = false;
    }
}

}  // namespace scarab::vdp

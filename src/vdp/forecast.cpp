#include "vdp/forecast.hpp"

#include <algorithm>

#include "vdp/vdp.hpp"

namespace scarab::vdp {

namespace {

constexpr u16 fifo_flags = 0x300;
constexpr u16 field_flags = 0x090;  // the vertical interrupt and the odd field
constexpr u16 overflow_flag = 0x040;
constexpr u16 collision_flag = 0x020;
constexpr u16 vblank_flag = 0x008;
constexpr u16 hblank_flag = 0x004;
constexpr u16 dma_flag = 0x002;

Ticks start_of_line(const Beam& beam, int lines_ahead) {
    return beam.line_start + lines_ahead * ticks_per_line;
}

// To the next line on which blanking begins or ends, or to which the counter jumps.
int lines_to_landmark(const State& state) {
    const int v = state.beam.v;
    const int height = state.registers.height();
    if (v < height || v == Beam::last_line) {
        return (height - v) & Beam::last_line;
    }
    const int jump = last_v_before_jump(state) + 1;
    return (v < jump ? jump : Beam::last_line) - v;
}

Ticks next_landmark(const State& state) {
    const Beam& beam = state.beam;
    if (beam.frame_ends && beam.next_stage <= Stage::RaiseInterrupt) {
        const Stage stage = beam.next_stage == Stage::Latch ? Stage::Latch : Stage::RaiseInterrupt;
        return beam.line_start + line_timing(state.registers.h40()).start_of(stage);
    }
    return start_of_line(beam, lines_to_landmark(state));
}

Ticks next_hblank_edge(const State& state, const LineTiming& timing) {
    const Ticks time = state.clock - state.beam.line_start;
    if (time >= timing.hblank_flag_falls) {
        return start_of_line(state.beam, 1) + timing.hblank_flag_rises;
    }
    return state.beam.line_start +
           (time < timing.hblank_flag_rises ? timing.hblank_flag_rises : timing.hblank_flag_falls);
}

Ticks next_sprite_drawing(const State& state, const LineTiming& timing) {
    const Beam& beam = state.beam;
    if (beam.in_vblank) {
        return next_landmark(state);
    }
    return start_of_line(beam, beam.next_stage > Stage::DrawSprites ? 1 : 0) +
           timing.start_of(Stage::DrawSprites);
}

}  // namespace

Ticks status_steady_until(const State& state, u16 mask) {
    const LineTiming& timing = line_timing(state.registers.h40());
    const bool moving = !state.fifo.empty() || state.dma.running;
    const bool fifo_changes = !state.fifo.empty() ||
                              (state.dma.running && state.registers.dma_kind() == DmaKind::FromBus);
    Ticks until = never;
    const auto limit = [&](u16 flags, Ticks time) {
        until = (mask & flags) != 0 ? std::min(until, time) : until;
    };
    limit(field_flags | vblank_flag, next_landmark(state));
    limit(hblank_flag, next_hblank_edge(state, timing));
    // A write to VRAM brings the search for sprites up to date, and that may overflow.
    limit(overflow_flag | collision_flag,
          moving && !state.beam.in_vblank ? state.clock + 1 : next_sprite_drawing(state, timing));
    // A read clears them.
    limit((state.sprites.overflow ? overflow_flag : 0) |
              (state.sprites.collision ? collision_flag : 0),
          state.clock + 1);
    if (fifo_changes) {
        limit(fifo_flags, state.clock + 1);
    }
    if (moving) {
        // No DMA takes more than one step in a slot.
        const u16 steps_before_last = state.registers.dma_length() - 1;
        limit(dma_flag, state.clock + 1 + steps_before_last * timing.slot_ticks);
    }
    return until;
}

Ticks next_signal(const State& state) {
    const Ticks landmark = next_landmark(state);
    if (state.beam.in_vblank || !state.registers.line_interrupt_enabled()) {
        return landmark;
    }
    return std::min(landmark, start_of_line(state.beam, state.line_counter + 1));
}

}  // namespace scarab::vdp

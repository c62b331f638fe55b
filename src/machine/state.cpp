#include "machine/state.hpp"

#include <algorithm>

namespace scarab {

namespace {

constexpr Ticks longest_frame = lines_per_frame(VideoStandard::Pal) * ticks_per_line;
// The sound chips catch up once a frame.
constexpr Ticks widest_gap = 2 * longest_frame;
// While the Z80 waits at the VDP's data port, time passes without the 68000.
constexpr Ticks longest_m68k_lag = 128 * longest_frame;

// What the times in a state can be, around the clock that they are judged by.
struct Present {
    Ticks now;

    [[nodiscard]] bool is_not_far_ahead(Ticks time) const {
        return time >= 0 && time <= now + widest_gap;
    }
    [[nodiscard]] bool is_not_far_behind(Ticks time) const {
        return time >= 0 && time >= now - widest_gap;
    }
    [[nodiscard]] bool is_near(Ticks time) const {
        return is_not_far_ahead(time) && is_not_far_behind(time);
    }
};

bool beam_is_in_step(const vdp::State& vdp) {
    const vdp::Beam& beam = vdp.beam;
    if (beam.line_start < 0 || beam.line_start > vdp.clock) {
        return false;
    }
    const Ticks in_line = vdp.clock - beam.line_start;
    const Ticks stage_start = vdp::line_timing(vdp.registers.h40()).start_of(beam.next_stage);
    const bool may_end_frame = beam.v == 224 || beam.v == 240 || beam.v == vdp::Beam::last_line;
    return in_line < ticks_per_line && in_line <= stage_start + ticks_per_line / 2 &&
           (may_end_frame || !beam.frame_ends);
}

bool vdp_is_in_step(const vdp::State& vdp, Present present) {
    const auto is_due = [&](const vdp::FifoEntry& entry) {
        return present.is_not_far_ahead(entry.ready_at);
    };
    return beam_is_in_step(vdp) && present.is_not_far_ahead(vdp.dma.starts_at) &&
           present.is_not_far_ahead(vdp.read_buffer.ready_at) &&
           std::ranges::all_of(vdp.fifo.entries, is_due);
}

// Channels and timers catch up step by step, so one that was far behind would never arrive.
bool sound_is_in_step(const SoundState& sound, Present present) {
    const ym2612::State& fm = sound.fm;
    const auto is_near = [&](const ym2612::Channel& channel) {
        return present.is_near(channel.position * ticks_per_fm_sample);
    };
    return present.is_near(sound.psg.present) && present.is_near(fm.present) &&
           std::ranges::all_of(fm.channels, is_near) &&
           present.is_not_far_behind(fm.timer_a.next_load) &&
           present.is_not_far_behind(fm.timer_b.next_load);
}

bool schedule_is_in_step(const Schedule& schedule, Present present) {
    return present.is_near(schedule.next_z80_turn) &&
           present.is_not_far_ahead(schedule.dma_ended_at) &&
           present.is_not_far_ahead(schedule.stall_ended_at) &&
           schedule.frame_interrupt_from >= 0 && schedule.line_interrupt_from >= 0 &&
           schedule.frame >= 0 && schedule.frame <= present.now / ticks_per_line;
}

bool m68k_is_in_step(const m68k::State& cpu, Present present) {
    return present.is_not_far_ahead(cpu.clock) && cpu.clock >= present.now - longest_m68k_lag &&
           Present{cpu.clock}.is_near(cpu.next_refresh);
}

}  // namespace

bool MachineState::is_in_step() const {
    if (vdp.clock < 0 || vdp.clock > never / 8) {
        return false;
    }
    const Present present{vdp.clock};
    const auto pad_is_in_step = [](const controller::Pad& pad) { return pad.last_th_rise >= 0; };
    return m68k_is_in_step(m68k, present) && present.is_near(z80.clock) &&
           vdp_is_in_step(vdp, present) && sound_is_in_step(sound, present) &&
           schedule_is_in_step(schedule, present) && std::ranges::all_of(io.pads, pad_is_in_step);
}

}  // namespace scarab

#include "machine/scheduler.hpp"

#include "machine/main_bus.hpp"
#include "machine/probe.hpp"
#include "machine/z80_bus.hpp"
#include "vdp/forecast.hpp"

namespace scarab {

namespace {

constexpr int frame_interrupt_level = 6;
constexpr int line_interrupt_level = 4;

// The 68000 samples its interrupt pins before an instruction's last bus cycle. So one more
// instruction runs after a word write that enables a pending interrupt, and a loop that polls the
// VDP can see the vertical flag before the interrupt takes it away.
constexpr Ticks interrupt_latency = 7 * ticks_per_m68k_cycle;

constexpr Ticks z80_interrupt_pulse = 172 * ticks_per_z80_cycle;

// The longest DMA takes 14 frames.
constexpr s64 most_frames_in_one_wait = 60;

void follow_interrupt(Ticks& noticed_from, bool raised, Ticks now) {
    noticed_from = raised ? std::min(noticed_from, now + interrupt_latency) : never;
}

}  // namespace

void Scheduler::state_replaced() {
    z80_due_ = m68k_started_ = 0;
    plan_events();
}

void Scheduler::run_frame(FrameSink& sink) {
    sink_ = &sink;
    may_put_off_ = puts_off_allowed_ && !wiring_.probe.reports_events();
    const s64 frame = state_.schedule.frame;
    while (state_.schedule.frame == frame) {
        if (next_event_ <= state_.m68k.clock) {
            run_next_event();
        } else if (may_put_off_ && !puts_off_ && !state_.vdp.beam.frame_ends) {
            puts_off_ = true;
            plan_events();
        } else {
            run_m68k();
        }
    }
}

void Scheduler::run_m68k() {
    const m68k::State& cpu = state_.m68k;
    m68k_started_ = cpu.clock;
    const int level = interrupt_level();
    if (level > cpu.interrupt_mask() && cpu.activity != m68k::Activity::Halted) {
        wiring_.probe.interrupt_m68k(level);
    } else {
        wiring_.main_bus.deadline = m68k_deadline();
        wiring_.probe.run_m68k();
    }
}

int Scheduler::interrupt_level() const {
    if (state_.m68k.clock >= state_.schedule.frame_interrupt_from) {
        return frame_interrupt_level;
    }
    return state_.m68k.clock >= state_.schedule.line_interrupt_from ? line_interrupt_level : 0;
}

Ticks Scheduler::m68k_deadline() const {
    const m68k::State& cpu = state_.m68k;
    const auto unless_masked = [&](int level, Ticks from) {
        return level > cpu.interrupt_mask() && cpu.activity != m68k::Activity::Halted ? from
                                                                                      : never;
    };
    return std::min({next_event_,
                     unless_masked(frame_interrupt_level, state_.schedule.frame_interrupt_from),
                     unless_masked(line_interrupt_level, state_.schedule.line_interrupt_from)});
}

// The line on which a frame ends has all its events.
void Scheduler::plan_events() {
    puts_off_ &= !state_.vdp.beam.frame_ends;
    next_vdp_event_ = puts_off_ ? vdp::next_signal(state_.vdp) : wiring_.vdp.next_event();
    plan_z80_turn();
    wiring_.main_bus.deadline = std::min(wiring_.main_bus.deadline, m68k_deadline());
}

void Scheduler::plan_z80_turn() {
    z80_idle_until_ = puts_off_ ? z80_idle_until() : 0;
    Ticks turn = state_.schedule.next_z80_turn;
    hold_until<ticks_per_line>(turn, z80_idle_until_ + 1);
    next_event_ = std::min(turn, next_vdp_event_);
}

// Until then it touches nothing but its own RAM and the FM chip's status.
Ticks Scheduler::z80_idle_until() const {
    const z80::State& cpu = state_.z80;
    if (!state_.z80_control.runs() || state_.lock_up.happened()) {
        return never;
    }
    if (cpu.clock < state_.z80_control.interrupt_until) {
        return 0;
    }
    return cpu.halted ? never : wiring_.z80_bus.wait_loop.until();
}

void Scheduler::pass_idle_turns(Ticks now) {
    Ticks& turn = state_.schedule.next_z80_turn;
    const Ticks last = std::min(now, z80_idle_until_);
    if (turn <= last) {
        hold_until<ticks_per_line>(turn, last + 1);
        z80_due_ = std::max(z80_due_, turn - ticks_per_line);
    }
}

// Leaves all but an idle Z80 as if every event up to `now` had been run.
void Scheduler::stop_putting_off(Ticks now) {
    if (std::exchange(puts_off_, false)) {
        pass_idle_turns(now);
        const Ticks line_start = state_.vdp.beam.line_start;
        wiring_.vdp.catch_up(line_start + (now - line_start) / ticks_per_line * ticks_per_line);
        plan_events();
    }
}

void Scheduler::run_next_event() {
    const Ticks time = next_event_;
    pass_idle_turns(time - 1);
    if (time == state_.schedule.next_z80_turn) {
        state_.schedule.next_z80_turn += ticks_per_line;
        next_event_ = std::min(state_.schedule.next_z80_turn, next_vdp_event_);
        run_z80(time);
        if (puts_off_ && time < next_vdp_event_) {
            return plan_z80_turn();
        }
    } else if (state_.vdp.beam.frame_ends) {
        run_z80(time);
    }
    wiring_.vdp.catch_up(time);
    vdp_changed();
}

void Scheduler::catch_up_z80(Ticks now) {
    run_events_until(now);
    pass_idle_turns(now);
    run_z80(now);
}

void Scheduler::z80_control_changed() {
    wiring_.z80_bus.wait_loop.forget();
    plan_events();
}

void Scheduler::run_z80(Ticks until) {
    if (inside_z80_) {
        return;
    }
    inside_z80_ = true;
    z80_until_ = until;
    z80::State& cpu = state_.z80;
    Z80Bus& bus = wiring_.z80_bus;
    while (cpu.clock < until && state_.z80_control.runs() && !state_.lock_up.happened()) {
        const Ticks pulse_end = state_.z80_control.interrupt_until;
        bus.interrupt_line = cpu.clock < pulse_end;
        bus.deadline = bus.interrupt_line ? std::min(until, pulse_end) : until;
        wiring_.probe.run_z80();
    }
    hold_until<ticks_per_z80_cycle>(cpu.clock, until);
    inside_z80_ = false;
}

bool Scheduler::wait_for_vdp(vdp::Wait wait) {
    vdp::Vdp& vdp = wiring_.vdp;
    stop_putting_off(state_.vdp.clock);
    const s64 last_frame = state_.schedule.frame + most_frames_in_one_wait;
    // The Z80 runs meanwhile, and can spoil the command that a read is waiting on.
    while (wait != vdp::Wait::ReadData || vdp.begin_data_read()) {
        vdp.run_until_over(wait, next_event_ - 1);
        if (vdp.is_over(wait)) {
            return true;
        }
        // Freezing the Z80 lets the DMA end, and with it the wait.
        if (state_.schedule.frame > last_frame) {
            lock_up({LockUp::Cause::VdpKeptBusy, false, 0xC00000});
        }
        run_next_event();
    }
    return false;
}

void Scheduler::wait_for_bus() {
    Ticks& ended_at = state_.schedule.dma_ended_at;
    ended_at = never;
    // The Z80 may join this wait from inside it, and is then the first to see it end.
    if (wait_for_vdp(vdp::Wait::BusRelease) && ended_at == never) {
        ended_at = state_.vdp.clock;
    }
    wiring_.main_bus.resume_after_dma(ended_at);
}

void Scheduler::vdp_changed() {
    vdp::Vdp& vdp = wiring_.vdp;
    Schedule& schedule = state_.schedule;
    follow_interrupt(schedule.frame_interrupt_from, vdp.raises_frame_interrupt(), state_.vdp.clock);
    follow_interrupt(schedule.line_interrupt_from, vdp.raises_line_interrupt(), state_.vdp.clock);
    plan_events();
    if (vdp.take_vertical_interrupt()) {
        state_.z80_control.interrupt_until = state_.vdp.clock + z80_interrupt_pulse;
        wiring_.z80_bus.deadline = 0;
    }
    if (vdp.take_finished_frame()) {
        finish_frame();
    }
}

void Scheduler::finish_frame() {
    const Ticks now = state_.vdp.clock;
    ++state_.schedule.frame;
    may_put_off_ = false;
    wiring_.main_bus.deadline = 0;
    wiring_.z80_bus.deadline = 0;
    wiring_.sound.finish_frame(now, samples_);
    sink_->frame_finished(wiring_.vdp.picture(), samples_);
    wiring_.probe.frame_began();
}

void Scheduler::lock_up(const LockUp& lock_up) {
    // The Z80 freezes too, so it must first have had its turns.
    if (!inside_z80_) {
        const Ticks now = std::max(m68k_started_, wiring_.main_bus.batch.instruction_start);
        stop_putting_off(std::max({now, z80_due_, state_.vdp.clock}));
        run_events_until(now);
        run_z80(z80_due_);
    }
    if (!state_.lock_up.happened()) {
        state_.lock_up = lock_up;
    }
    if (!wiring_.probe.inside(Processor::M68k)) {
        state_.m68k.begin_instruction();  // the one that it freezes at
    }
    state_.m68k.activity = m68k::Activity::Halted;
    wiring_.z80_bus.deadline = 0;
}

}  // namespace scarab

// Keeps the chips in step. The 68000 leads; the others catch up at events and when it touches them.
//
// Plainly, there are two events in each line: its start, and the Z80's turn. While nobody observes,
// those that cannot bear on the 68000 are put off, and the VDP or an idle Z80 later catches up with
// many lines at once.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "machine/wiring.hpp"

namespace scarab {

class FrameSink {
public:
    // Both are valid during the call.
    virtual void frame_finished(const Picture& picture, std::span<const StereoSample> sound) = 0;

protected:
    ~FrameSink() = default;
};

class Scheduler {
public:
    explicit Scheduler(const Wiring& wiring) : wiring_{wiring}, state_{wiring.state} {}

    void state_replaced();
    void allow_putting_off(bool allowed) { puts_off_allowed_ = allowed; }

    void run_frame(FrameSink& sink);

    // Each of these first runs the events that are due.
    void catch_up_z80(Ticks now);
    // For a cycle that an idle Z80 cannot notice.
    void catch_up_busy_z80(Ticks now) {
        run_events_until(now);
        if (now <= z80_idle_until_) {
            z80_due_ = now;
        } else if (state_.z80.clock < now) {
            run_z80(now);
        }
    }
    void catch_up_vdp(Ticks now) {
        run_events_until(now);
        wiring_.vdp.catch_up(now);
    }

    // Lets time pass until the VDP can answer, which may be frames later. False if it never can.
    [[nodiscard]] bool wait_for_vdp(vdp::Wait wait);
    // Lets time pass while a DMA has the 68000's bus.
    void wait_out_dma() {
        if (!wiring_.vdp.is_over(vdp::Wait::BusRelease)) {
            wait_for_bus();
        }
    }

    // For after anything that can change the VDP's interrupts or the time of its next event.
    void vdp_changed();
    // For after a write to BUSREQ or RESET.
    void z80_control_changed();
    // For before the Z80 touches anything of the 68000's but ROM.
    void z80_reaches_out() { stop_putting_off(z80_until_); }

    void lock_up(const LockUp& lock_up);

private:
    void run_events_until(Ticks now) {
        while (next_event_ <= now) {
            run_next_event();
        }
    }
    [[gnu::noinline]] void run_next_event();
    void run_m68k();
    [[gnu::noinline]] void run_z80(Ticks until);
    [[gnu::noinline]] void wait_for_bus();
    void finish_frame();
    [[nodiscard]] int interrupt_level() const;
    [[nodiscard]] Ticks m68k_deadline() const;

    void plan_events();
    void plan_z80_turn();
    [[nodiscard]] Ticks z80_idle_until() const;
    void pass_idle_turns(Ticks now);
    void stop_putting_off(Ticks now);

    Wiring wiring_;
    MachineState& state_;
    FrameSink* sink_ = nullptr;
    bool inside_z80_ = false;  // a Z80 access that waits runs events, which must not run the Z80
    Ticks z80_until_ = 0;      // meanwhile
    std::vector<StereoSample> samples_;

    Ticks next_event_ = 0;
    Ticks next_vdp_event_ = 0;

    bool puts_off_allowed_ = true;
    bool may_put_off_ = false;  // in the rest of this run
    bool puts_off_ = false;
    Ticks z80_idle_until_ = 0;
    Ticks z80_due_ = 0;       // how far it would have run
    Ticks m68k_started_ = 0;  // when it last left the scheduler
};

}  // namespace scarab

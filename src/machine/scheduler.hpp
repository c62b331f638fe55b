// Keeps the chips in step. The 68000 leads; the others catch up at events and when it touches them.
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

    void run_frame(FrameSink& sink);

    // Each of these first runs the events that are due.
    void catch_up_z80(Ticks now);
    void catch_up_vdp(Ticks now);

    // Lets time pass until the VDP can answer, which may be frames later. False if it never can.
    [[nodiscard]] bool wait_for_vdp(vdp::Wait wait);
    // Lets time pass while a DMA has the 68000's bus.
    void wait_out_dma();

    // For after anything that can change the VDP's interrupts or the time of its next event.
    void vdp_changed();

    void lock_up(const LockUp& lock_up);

private:
    [[nodiscard]] Ticks next_event() const {
        return std::min(state_.schedule.next_z80_turn, wiring_.vdp.next_event());
    }
    void run_events_until(Ticks now);
    void run_next_event();
    void run_m68k();
    void run_z80(Ticks until);
    void finish_frame();
    [[nodiscard]] int interrupt_level() const;
    [[nodiscard]] Ticks m68k_deadline() const;

    Wiring wiring_;
    MachineState& state_;
    FrameSink* sink_ = nullptr;
    bool inside_z80_ = false;  // a Z80 access that waits runs events, which must not run the Z80
    std::vector<StereoSample> samples_;
};

}  // namespace scarab

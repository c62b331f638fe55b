// The machine goes in runs, each to the first instruction boundary after a frame has ended, and a
// run is named by the frame in which it begins. Only a long DMA makes one last several frames.
#pragma once

#include "base/clock.hpp"
#include "base/fields.hpp"
#include "machine/observer.hpp"

namespace scarab {

struct MachineState;

// The start of a run, or an event in it. It is the same whatever is being observed.
struct Moment {
    s64 run = 0;
    Ticks progress = 0;  // the sum of both CPUs' clocks and the VDP's; zero at the start
    Event::Kind kind{};
    Actor actor{};
    Location where{};

    [[nodiscard]] static Moment of(s64 run, const Event& event, const MachineState& state);

    // Later than all of its events.
    [[nodiscard]] static Moment end_of(s64 run) { return {run, never}; }

    // Two events in one tick are in no order here.
    [[nodiscard]] bool is_before(const Moment& other) const {
        return run < other.run || (run == other.run && progress < other.progress);
    }
    // A moment that was stored by another revision of the emulation may be passed but never met.
    [[nodiscard]] bool is_reached_at(const Moment& now) const {
        return is_before(now) || *this == now;
    }
    // Adds as little as still shows its event.
    void ask_for(Attention& attention) const;

    bool operator==(const Moment&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("run", self.run, Between{0, never});
        visit("progress", self.progress, Between{0, never});
        visit("kind", self.kind, Between{Event::Kind::Instruction, Event::Kind::SoundWrite});
        visit("actor", self.actor, Between{Actor::M68k, Actor::Dma});
        visit("space", self.where.space, Between{Space::M68k, Space::Sram});
        visit("address", self.where.address);
    }
};

}  // namespace scarab

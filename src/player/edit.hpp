// What comes to a game from outside, but for the pads, and when.
//
// The machine goes in runs, each to the first instruction boundary after a frame has ended, and a
// run is named by the frame in which it begins. Only a long DMA makes one last several frames.
#pragma once

#include <variant>
#include <vector>

#include "formats/cheat.hpp"
#include "machine/observer.hpp"
#include "machine/registers.hpp"
#include "machine/state.hpp"

namespace scarab {

// The start of a run, or an event in it. It is the same whatever is being observed.
struct Moment {
    s64 run = 0;
    Ticks progress = 0;  // the sum of both CPUs' clocks and the VDP's; zero at the start
    Event::Kind kind{};
    Actor actor{};
    Location where{};

    [[nodiscard]] static Moment of(s64 run, const Event& event, const MachineState& state) {
        return {run, state.m68k.clock + state.z80.clock + state.vdp.clock, event.kind, event.actor,
                event.where};
    }

    // A moment that was stored by another revision of the emulation may be passed but never met.
    [[nodiscard]] bool is_reached_at(const Moment& now) const {
        return run < now.run || (run == now.run && progress < now.progress) || *this == now;
    }

    bool operator==(const Moment&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("run", self.run, Between{0, never});
        visit("progress", self.progress, Between{0, never});
        visit("kind", self.kind, Between{Event::Kind::Instruction, Event::Kind::BankSwitch});
        visit("actor", self.actor, Between{Actor::M68k, Actor::Dma});
        visit("space", self.where.space, Between{Space::M68k, Space::Sram});
        visit("address", self.where.address);
    }
};

struct PressReset {};

struct SetCheats {
    std::vector<Cheat> cheats;
};

struct Poke {
    Location start;
    Bytes bytes;
};

struct SetRegister {
    const Register* which = nullptr;
    u32 value = 0;
};

using Change = std::variant<PressReset, SetCheats, Poke, SetRegister>;

// These come only at the start of a run. The others are a debugger's.
[[nodiscard]] inline bool fits_in_demo(const Change& change) {
    return std::holds_alternative<PressReset>(change) || std::holds_alternative<SetCheats>(change);
}

// A state has to hold them all.
inline constexpr std::size_t most_edits_in_a_run = 100'000;

struct Edit {
    Moment moment;
    Change change;
};

}  // namespace scarab

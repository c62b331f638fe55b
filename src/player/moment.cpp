#include "player/moment.hpp"

#include "machine/state.hpp"

namespace scarab {

Moment Moment::of(s64 run, const Event& event, const MachineState& state) {
    return {run, state.m68k.clock + state.z80.clock + state.vdp.clock, event.kind, event.actor,
            event.where};
}

void Moment::ask_for(Attention& attention) const {
    using enum Event::Kind;
    if (kind == Instruction || kind == Done) {
        attention.buses[processor_of(actor)].every_instruction = true;
    } else if (kind == BusCycle || kind == Borrowed) {
        attention.buses[processor_in(where.space)].every_cycle = true;
    } else if (kind == VideoAccess) {
        attention.video_accesses = true;
    } else if (kind == SoundWrite) {
        attention.sound_writes = true;
    }
}

}  // namespace scarab

#include "debugger/autopsy/trail.hpp"

#include <algorithm>

#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/breakpoints/marking.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

// As the address that it writes to.
bool names_stack_pointer(u16 opcode) {
    const auto [mode, number] = opcodes::destination_of(opcode);
    return number == 7 && mode >= 2 && mode <= 5;
}

class TrailKeeper final : public Witness {
public:
    explicit TrailKeeper(Ticks end) : end_{end} {}

    void attend(Attention& attention, const Machine& machine) override {
        attention.buses.m68k.every_instruction = true;
        mark_range(attention, machine, {Space::M68k, work_ram_start}, 0x10000, Direction::Write);
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::BusCycle && event.direction == Direction::Write &&
            event.actor == Actor::M68k && event.value != event.old && !trail.damage) {
            notice_write(event, sight);
        }
        if (event.kind != Event::Kind::Instruction || event.actor != Actor::M68k) {
            return;
        }
        const MachineState& state = sight.machine().state();
        const u32 pc = event.where.address;
        if (state.m68k.clock >= end_) {
            has_seen_enough = true;
        } else if (can_be_code(sight.machine(), pc)) {
            trail.last_entry.reset();
            trail.steps.push_back({sight.moment, state.schedule.frame, pc,
                                   bits<23, 0>(state.m68k.a(7)), state.m68k.next_opcode,
                                   state.m68k.prefetched});
        } else if (!trail.steps.empty()) {
            trail.dead_end = pc;
            has_seen_enough = true;
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu != Processor::M68k || trail.steps.empty()) {
            return;
        }
        Footstep& last = trail.steps.back();
        switch (event.kind) {
            case FlowEvent::Kind::StackLoad: break;
            case FlowEvent::Kind::Reset:
                trail = {};
                entries_.clear();
                break;
            case FlowEvent::Kind::Return:
                // The return that is the sign itself stays the last step.
                if (sight.machine().state().m68k.clock < end_) {
                    follow_return(event, sight.calls.m68k);
                }
                break;
            case FlowEvent::Kind::Call:
                entries_.push_back({event, trail.steps.size(), Footstep::Outcome::CameBack});
                last.outcome = Footstep::Outcome::Called;
                break;
            default:
                entries_.push_back({event, trail.steps.size(), last.outcome});
                last.outcome = Footstep::Outcome::Interrupted;
                trail.last_entry = event;
                break;
        }
    }

    Trail trail;

private:
    struct Entry {
        FlowEvent event;
        std::size_t steps_before = 0;
        Footstep::Outcome once_back{};
    };

    void notice_write(const Event& event, const Sight& sight) {
        const m68k::State& cpu = sight.machine().state().m68k;
        const u32 address = event.where.address;
        if (trail.steps.empty() || cpu.opcode_address % 0x1000000 != trail.steps.back().pc ||
            area_of(address) != Area::WorkRam ||
            bits<15, 0>(address) < bits<15, 0>(trail.steps.back().stack_pointer) ||
            names_stack_pointer(cpu.opcode)) {
            return;
        }
        for (const Call& call : sight.calls.m68k.stacks(!cpu.supervisor).calls()) {
            const FlowEvent& entry = call.entry;
            const u32 status = entry.kind == FlowEvent::Kind::Call ? 0 : 2;
            const u32 offset = bits<15, 0>(address + status - entry.slot);
            // One that was dropped leaves its place to others, so it must have been intact.
            const u32 lanes = 8 * (status + 4 - offset - event.size);
            // A handler may well edit the frame of its own exception.
            if (offset < status + 4 && !call.astray && entry.kind != FlowEvent::Kind::Exception &&
                (offset < status || event.old == (entry.return_address >> lanes &
                                                  (event.size == 1 ? 0xFF : 0xFFFF)))) {
                trail.damage = {trail.steps.back().site(), event.where, entry};
            }
        }
    }

    void follow_return(const FlowEvent& event, const CallStack& calls) {
        const auto is_answered = [&](const FlowEvent& entry) {
            return entry.slot == event.slot && entry.return_address == event.to;
        };
        const auto own = std::find_if(entries_.rbegin(), entries_.rend(),
                                      [&](const Entry& entry) { return is_answered(entry.event); });
        if (own != entries_.rend()) {
            trail.steps.resize(own->steps_before);
            trail.steps.back().outcome = own->once_back;
            entries_.erase(own.base() - 1, entries_.end());
        } else if (std::ranges::any_of(calls.stacks(event.user_stack).calls(), is_answered,
                                       &Call::entry)) {
            trail.steps.erase(trail.steps.begin(), trail.steps.end() - 1);
            trail.steps.back().outcome = Footstep::Outcome::CameBack;
            entries_.clear();
        } else {
            trail.steps.back().outcome = Footstep::Outcome::Strayed;
        }
    }

    Ticks end_;
    std::vector<Entry> entries_;
};

}  // namespace

Site Footstep::site() const {
    Site bare;
    bare.moment = moment;
    bare.pc = pc;
    bare.frame = frame;
    return bare;
}

u32 Footstep::return_slot() const {
    return stack_pointer + (opcode == opcodes::rts ? 0 : 2);
}

Trail trail_to(Past& past, s64 frame, Ticks clock) {
    constexpr s64 frames_before = 3;
    const Moment& present = past.present().moment;
    TrailKeeper keeper{clock};
    past.replay(std::max(frame - frames_before, past.first_run()),
                present.run <= frame ? present : Moment::end_of(frame), keeper);
    return std::move(keeper.trail);
}

}  // namespace scarab::debugger

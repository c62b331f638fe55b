// A Z80 that does not answer, and a bus that is not granted.
#include <fmt/core.h>

#include <algorithm>

#include "debugger/autopsy/hangs/inquest.hpp"
#include "debugger/breakpoints/marking.hpp"
#include "debugger/origins/why.hpp"
#include "machine/address_map.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

constexpr Location bus_request_port{Space::M68k, 0xA11100};
constexpr Location z80_reset_port{Space::M68k, 0xA11200};

// Follows the Z80 to the first wrong step that it took after it last looked at what is awaited.
class Z80Biographer final : public Witness {
public:
    struct Misstep {
        Moment moment;                          // of the first instruction that is not the driver's
        std::optional<Moment> unpaired_return;  // that led there, with no call's slot
        std::optional<Holder> overwritten;      // none if it jumped to what was never code
    };

    explicit Z80Biographer(std::vector<Holder> awaited) : awaited_{std::move(awaited)} {}

    void attend(Attention& attention, const Machine& machine) override {
        has_begun_ = machine.state().z80.pc != 0 && !machine.state().z80_control.held_in_reset;
        attention.buses.z80.any_executed = true;
        attention.buses.z80.executed.set();
        mark_range(attention, machine, {Space::Z80, 0}, z80_map::ram_size, Direction::Write);
        for (const Holder& holder : awaited_) {
            mark_range(attention, machine, holder.start, holder.size, Direction::Read);
        }
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Instruction && event.actor == Actor::Z80) {
            step(event.where.address, sight);
            return;
        }
        const auto landing = landing_of(event, sight.machine());
        if (!landing || landing->space != Space::Z80 || landing->address >= z80_map::ram_size) {
            return;
        }
        if (event.actor == Actor::Z80 && is_awaited(landing->address)) {
            // New code that gives an answer was meant to be there.
            const bool answers = event.direction == Direction::Write && event.value != event.old;
            for (Byte& byte : answers ? std::span{bytes_} : std::span<Byte>{}) {
                byte.changes = byte.size != 0 ? 0 : byte.changes;
            }
            if (answers || !is_astray_) {
                misstep.reset();
            }
        }
        if (event.direction == Direction::Write && event.value != event.old && has_begun_) {
            Byte& byte = bytes_[landing->address];
            ++byte.changes;
            byte.by_z80 = event.actor == Actor::Z80;
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        if (cpu != Processor::Z80) {
            return;
        }
        if (event.kind == FlowEvent::Kind::Return) {
            const auto& calls = sight.calls.z80.stacks(false).calls();
            const auto is_met = [&](const Call& call) {
                return call.entry.return_address == event.to;
            };
            const auto is_paired = [&](const Call& call) { return call.entry.slot == event.slot; };
            returned_astray_ = !calls.empty() && std::ranges::none_of(calls, is_met);
            returned_unpaired_ = returned_astray_ && std::ranges::none_of(calls, is_paired);
        }
        if (event.kind == FlowEvent::Kind::Reset) {
            std::ranges::fill(bytes_, Byte{});
            has_begun_ = false;
            misstep.reset();
        } else if (event.kind == FlowEvent::Kind::Interrupt) {
            interrupt_slot_ = event.slot;
            takes_interrupts = true;
        } else if (event.kind == FlowEvent::Kind::Return && event.slot == interrupt_slot_) {
            interrupt_slot_.reset();
            return_without_ei =
                sight.machine().state().z80.iff1 ? std::nullopt : std::optional{last_};
        }
    }

    std::optional<Misstep> misstep;
    std::optional<Moment> return_without_ei;
    std::optional<Moment> disabled_by;  // the first instruction since interrupts were last enabled
    bool takes_interrupts = false;

private:
    struct Byte {
        u32 changes = 0;
        bool by_z80 = false;
        u8 size = 0;  // of the instruction that has run here
        bool is_indirect = false;
    };

    [[nodiscard]] bool is_awaited(u32 address) const {
        return std::ranges::any_of(awaited_, [&](const Holder& holder) {
            return address - holder.start.address < holder.size;
        });
    }

    // Drivers keep variables in their operands, and some patch their opcodes again and again.
    [[nodiscard]] std::optional<u32> damage_at(u32 pc) const {
        for (u32 offset = 0; offset < bytes_[pc].size; ++offset) {
            const u32 address = (pc + offset) % z80_map::ram_size;
            const Byte& byte = bytes_[address];
            const bool is_damaged = offset == 0
                                        ? byte.changes == 1 || (byte.changes > 1 && !byte.by_z80)
                                        : byte.changes == 1 && !byte.by_z80;
            if (is_damaged && !is_awaited(address)) {
                return address;
            }
        }
        return std::nullopt;
    }

    void step(u32 address, const Sight& sight) {
        const u32 pc = address % z80_map::ram_size;
        Byte& byte = bytes_[pc];
        const bool is_new = byte.size == 0;
        if (is_new) {
            const Disassembly code = code_at(sight.machine(), Processor::Z80, address);
            byte.size = code.size;
            byte.is_indirect =
                code.flow == Flow::Return || (code.flow == Flow::Jump && !code.target);
        }
        const auto damage = damage_at(pc);
        const bool is_blank = sight.inspector.peek({Space::Z80, address}, 4) == 0;
        const bool is_wild =
            is_new && came_indirectly_ &&
            (returned_astray_ || damage || is_blank || address >= z80_map::ram_size);
        is_astray_ = damage || is_wild;
        if (is_astray_ && !misstep) {
            misstep = {sight.moment,
                       is_wild && returned_unpaired_ ? std::optional{last_} : std::nullopt,
                       {}};
            if (!is_wild) {
                misstep->overwritten = Holder::memory({Space::Z80, damage.value_or(pc)}, 1);
            }
        }
        if (sight.machine().state().z80.iff1) {
            disabled_by.reset();
        } else if (!disabled_by && takes_interrupts) {
            disabled_by = sight.moment;
        }
        came_indirectly_ = byte.is_indirect;
        returned_astray_ = returned_unpaired_ = false;
        has_begun_ = true;
        last_ = sight.moment;
    }

    std::vector<Holder> awaited_;
    std::vector<Byte> bytes_{z80_map::ram_size};
    bool has_begun_ = false;  // until then, what is written is the driver
    bool is_astray_ = false;
    bool came_indirectly_ = false;
    bool returned_astray_ = false;
    bool returned_unpaired_ = false;
    Moment last_;
    std::optional<u32> interrupt_slot_;
};

Finding blame_reset(Inquest& inquest, AutopsyKind kind, std::string cause) {
    const auto is_held = [](const MachineState& state) { return state.z80_control.held_in_reset; };
    return {kind, std::move(cause), inquest.who_made(is_held, z80_reset_port, 2),
            "put the Z80 into reset"};
}

Finding blame_request(Inquest& inquest, AutopsyKind kind, std::string cause) {
    const auto is_taken = [](const MachineState& state) { return state.z80_control.bus_requested; };
    return {kind, std::move(cause), inquest.who_made(is_taken, bus_request_port, 2),
            "took the Z80's bus"};
}

Finding blame_missing_bus(Inquest& inquest) {
    if (inquest.state().z80_control.held_in_reset) {
        return blame_reset(inquest, AutopsyKind::BusNotGranted,
                           "A Z80 in reset never grants its bus.");
    }
    const auto is_free = [](const MachineState& state) { return !state.z80_control.bus_requested; };
    return {AutopsyKind::BusNotGranted,
            "The 68000 does not have the Z80's bus, and is not asking for it.",
            inquest.who_made(is_free, bus_request_port, 2, Inquest::Counting::Writes),
            "left the bus to the Z80"};
}

// The latest write by the 68000 that the jump's target was made from, or else the latest store.
Write blame_wild_jump(Inquest& inquest, const Moment& landing) {
    Write latest;
    for (const Link& link : why(inquest.tracer, Holder::of(Reg::Z80Pc), landing)) {
        if (link.write.happened() && link.write.target.is_memory() &&
            (!latest.happened() || latest.before.is_before(link.write.before))) {
            latest = link.write;
        }
    }
    return latest;
}

std::optional<Finding> blame_misstep(Inquest& inquest, const Z80Biographer::Misstep& misstep) {
    const auto site = inquest.past.site_at(Processor::Z80, misstep.moment);
    const std::string_view end = inquest.state().z80.halted ? "has halted" : "has lost its way";
    Finding finding{.kind = AutopsyKind::Z80Astray, .cause = ""};
    if (!site) {
        return std::nullopt;
    }
    if (!misstep.overwritten) {
        finding.cause = fmt::format("The Z80 {}, after a jump to {}, where it has no code.", end,
                                    address_text(site->where()));
        finding.steps.push_back({*site, "The Z80 arrived here, where it has no code."});
        if (misstep.unpaired_return) {
            finding.culprit = inquest.past.site_at(Processor::Z80, *misstep.unpaired_return);
            finding.deed = "returned with a stack that was not as its call had left it";
            return finding;
        }
        return inquest.blame(std::move(finding), blame_wild_jump(inquest, misstep.moment));
    }
    finding.cause = fmt::format("The Z80 {}, after running code that had been overwritten.", end);
    finding.steps.push_back({*site, "The Z80 ran the overwritten code."});
    Write write = inquest.tracer.last_change(*misstep.overwritten, misstep.moment);
    finding.deed =
        fmt::format("wrote {} over the Z80's code at {}", value_text(write.holder, write.new_value),
                    address_text(misstep.overwritten->start));
    return inquest.blame(std::move(finding), std::move(write));
}

std::optional<Finding> blame_z80_interrupts(Inquest& inquest, const Z80Biographer& biographer) {
    const bool is_halted = inquest.state().z80.halted;
    const auto enable = [](MachineState& state) { state.z80.iff1 = state.z80.iff2 = true; };
    // An interrupt that a driver does not use can do anything.
    const bool would_wake = (is_halted || biographer.takes_interrupts) &&
                            !inquest.state().z80.iff1 &&
                            inquest.would_end(inquest.stall.survey.start.with(enable));
    if (!would_wake && !(is_halted && inquest.stall.survey.size_of(Party::Z80) == 0)) {
        return std::nullopt;
    }
    Finding finding{AutopsyKind::Z80Halted, fmt::format("The Z80 {} with its interrupts disabled.",
                                                        is_halted ? "has halted" : "waits")};
    const Moment& onset = inquest.onset.site.moment;
    const bool was_enabled = inquest.past.scene_at(onset).machine->state().z80.iff1;
    Write write = inquest.tracer.last_change(
        Holder::of(Reg::Iff1),
        biographer.disabled_by.value_or(was_enabled ? inquest.present() : onset));
    if (write.author == Write::Author::Exception && biographer.return_without_ei) {
        finding.culprit = inquest.past.site_at(Processor::Z80, *biographer.return_without_ei);
        finding.deed = "returned from the Z80's interrupt without enabling the next";
    } else if ((would_wake || biographer.takes_interrupts) &&
               write.author == Write::Author::Instruction) {
        finding.deed = "disabled the Z80's interrupts";
        return inquest.blame(std::move(finding), std::move(write));
    } else if (is_halted) {
        finding.culprit = inquest.past.site_at(Processor::Z80, inquest.onset.site.moment);
        if (!finding.culprit || !finding.culprit->instruction.starts_with("halt")) {
            finding.culprit = inquest.past.site_at(Processor::Z80, inquest.present());
        }
        finding.deed = "halted the Z80";
    }
    return finding;
}

Finding blame_z80_wait(Inquest& inquest) {
    const Dependence& dependence = inquest.stall.dependence;
    Slice slice;
    for (const Place gate : inquest.gates_in(Party::Z80)) {
        slice.merge(dependence.slice_of(gate));
    }
    // A loop with one exit waits for that, whatever comes after it.
    std::vector<Turning> exits = inquest.stall.survey.turnings();
    std::erase_if(exits, [](const Turning& turning) { return turning.place.party != Party::Z80; });
    if (exits.size() == 1) {
        slice.merge(dependence.slice_of(exits[0].place));
    }
    if (auto finding = blame_ports(inquest, slice)) {
        finding->cause = "The Z80 is waiting too. " + finding->cause;
        return *finding;
    }
    std::vector<Holder> awaited = dependence.fixed_in(slice);
    std::erase_if(awaited, [](const Holder& holder) { return !holder.is_memory(); });
    if (awaited.empty()) {
        return {AutopsyKind::Z80Silent, "The Z80 runs, but never writes there."};
    }
    Write write = inquest.latest_origin(awaited);
    const Holder holder = write.happened() && write.holder.is_memory() ? write.holder : awaited[0];
    return inquest.blame(
        {AutopsyKind::Deadlock, fmt::format("The Z80 is waiting too, for {} to change.",
                                            holder_text(holder, inquest.inspector()))},
        std::move(write));
}

Finding blame_driver(Inquest& inquest, const std::vector<Holder>& awaited) {
    constexpr s64 frames_looked_at = 600;
    constexpr s64 frames_to_settle = 30;
    Past& past = inquest.past;
    const auto follow = [&](s64 first, s64 last) {
        Z80Biographer biographer{awaited};
        past.replay(std::max(first, past.first_run()),
                    last >= inquest.present().run ? inquest.present() : Moment::end_of(last),
                    biographer);
        return biographer;
    };
    const s64 onset = inquest.onset.site.moment.run;
    const Z80Biographer lately = follow(onset - frames_looked_at, onset + frames_to_settle);
    auto misstep = lately.misstep;
    // The code that it has ended up in may have been overwritten long ago.
    const z80::State& cpu = inquest.state().z80;
    const u32 pc = (cpu.pc - (cpu.halted ? 1U : 0U)) % z80_map::ram_size;
    const Write write =
        inquest.tracer.last_change(Holder::memory({Space::Z80, pc}, 1), inquest.present());
    if (!misstep && write.happened() && write.frame <= onset - frames_looked_at) {
        misstep = follow(write.frame - frames_to_settle, write.frame + frames_looked_at).misstep;
    }
    if (auto finding = misstep ? blame_misstep(inquest, *misstep) : std::nullopt) {
        return *finding;
    }
    if (write.author == Write::Author::User) {
        return inquest.blame({AutopsyKind::Z80Astray, "The Z80's code has been overwritten."},
                             write);
    }
    if (auto finding = blame_z80_interrupts(inquest, lately)) {
        return *finding;
    }
    return blame_z80_wait(inquest);
}

}  // namespace

std::optional<Finding> blame_z80(Inquest& inquest) {
    const Stall& stall = inquest.stall;
    const Z80Control& control = inquest.state().z80_control;
    // The test may be in a routine whose result the loop tests.
    Slice slice = stall.slice;
    for (const Place gate : inquest.gates_in(Party::Waiter)) {
        slice.merge(stall.dependence.slice_of(gate));
    }
    std::vector<Holder> awaited;
    bool polls_grant = false;
    for (const u32 id : slice) {
        const Node& node = stall.dependence.nodes[id];
        if (!node.load || node.place.party == Party::Z80) {
            continue;
        }
        const Location where = node.load->start;
        polls_grant |=
            where.space == Space::M68k && where.address >> 8 == bus_request_port.address >> 8;
        if (where.space == Space::Z80 && !node.reads_port) {
            awaited.push_back(*node.load);
        }
    }
    if (stall.dependence.any_in(slice, &Node::lacks_z80_bus) ||
        (polls_grant && awaited.empty() && !control.bus_granted())) {
        return blame_missing_bus(inquest);
    }
    if (awaited.empty()) {
        return polls_grant ? std::optional{blame_request(inquest, AutopsyKind::Z80Held,
                                                         "The 68000 itself has the Z80's bus.")}
                           : std::nullopt;
    }
    if (control.held_in_reset) {
        return blame_reset(inquest, AutopsyKind::Z80Held, "The Z80 is held in reset.");
    }
    const z80::State& cpu = inquest.state().z80;
    if (stall.survey.size_of(Party::Z80) == 0 && (!cpu.halted || cpu.iff1)) {
        return blame_request(inquest, AutopsyKind::Z80Held,
                             "The Z80 cannot run while the 68000 has its bus.");
    }
    return blame_driver(inquest, awaited);
}

}  // namespace scarab::debugger::hangs

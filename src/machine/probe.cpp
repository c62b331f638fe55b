#include "machine/probe.hpp"

#include "m68k/cpu.hpp"
#include "machine/main_bus.hpp"
#include "machine/memory.hpp"
#include "machine/z80_bus.hpp"
#include "z80/cpu.hpp"

namespace scarab {

void Probe::attach(Observer* observer, const Attention* attention) {
    const bool wants_events = observer != nullptr && attention->scope == Attention::Scope::Events;
    const bool changes_pages = wants_events || reports_events();
    observer_ = observer;
    attention_ = wants_events ? attention : nullptr;
    wiring_.main_bus.is_watched = wants_events;
    wiring_.vdp.listen(wants_events ? this : nullptr, wants_events && attention->video_accesses);
    // A wait that was proved for no listener may have calls in it.
    const auto connect = [&](auto& bus, bool listens) {
        FlowListener* const listener = listens ? this : nullptr;
        if (std::exchange(bus.flow_listener, listener) != listener) {
            bus.wait_loop.forget();
        }
        if (changes_pages) {
            bus.map_pages();
        }
    };
    connect(wiring_.main_bus, observer != nullptr);
    connect(wiring_.z80_bus, observer != nullptr && attention->scope != Attention::Scope::M68kFlow);
    follow_attention();
}

bool Probe::wants_instruction(Processor cpu, u32 address) const {
    if (attention_ == nullptr) {
        return false;
    }
    const Attention::OfBus& wanted = attention_->buses[cpu];
    return wanted.every_instruction ||
           (wanted.any_executed && wanted.executed[static_cast<u16>(address)]);
}

const Stops* Probe::stops_of(Processor cpu) const {
    return attention_ != nullptr && attention_->buses[cpu].any_executed
               ? &attention_->buses[cpu].executed
               : nullptr;
}

void Probe::at_pace(Processor cpu, Pace pace, auto work) {
    paces_[cpu] = pace;
    work();
    paces_[cpu] = Pace::Outside;
    if (attention_ != nullptr && attention_->buses[cpu].every_instruction) {
        report({.kind = Event::Kind::Done, .actor = actor_of(cpu)});
    }
}

void Probe::announce(Processor cpu, u32 address) {
    report({.kind = Event::Kind::Instruction,
            .actor = actor_of(cpu),
            .where = {space_of(cpu), address}});
}

void Probe::run_m68k() {
    m68k::State& cpu = wiring_.state.m68k;
    MainBus& bus = wiring_.main_bus;
    while (cpu.activity == m68k::Activity::Running && cpu.clock < bus.deadline) {
        if (wants_instruction(Processor::M68k, cpu.instruction_address())) {
            announce(Processor::M68k, bits<23, 0>(cpu.instruction_address()));
            at_pace(Processor::M68k, Pace::OneInstruction, [&] { m68k::step(cpu, bus); });
        } else {
            bus.stops = stops_of(Processor::M68k);
            at_pace(Processor::M68k, Pace::Batch, [&] { m68k::run(cpu, bus, &bus.wait_loop); });
        }
    }
    if (cpu.activity != m68k::Activity::Running) {
        m68k::run(cpu, bus);
    }
}

void Probe::interrupt_m68k(int level) {
    wiring_.main_bus.wait_loop.suspend(wiring_.state.m68k);
    at_pace(Processor::M68k, Pace::OneInstruction,
            [&] { m68k::interrupt(wiring_.state.m68k, wiring_.main_bus, level); });
}

void Probe::run_z80() {
    z80::State& cpu = wiring_.state.z80;
    Z80Bus& bus = wiring_.z80_bus;
    if (bus.interrupt_line) {
        bus.wait_loop.forget();
    }
    while (cpu.clock < bus.deadline) {
        const bool interrupted = z80::takes_interrupt(cpu, bus);
        if (cpu.halted && !interrupted) {
            z80::run(cpu, bus);
        } else if (wants_instruction(Processor::Z80, cpu.instruction_address())) {
            if (!interrupted) {
                announce(Processor::Z80, cpu.instruction_address());
            }
            at_pace(Processor::Z80, Pace::OneInstruction, [&] { z80::step(cpu, bus); });
        } else {
            bus.stops = stops_of(Processor::Z80);
            bus.wait_loop.skip(cpu, bus);
            at_pace(Processor::Z80, Pace::Batch, [&] { z80::run(cpu, bus); });
        }
    }
}

// A CPU that returns early is only started again, so this changes nothing in the machine.
void Probe::follow_attention() {
    const auto follow = [&](Processor cpu, auto& bus) {
        bus.stops = stops_of(cpu);
        if (paces_[cpu] == Pace::Batch && attention_ != nullptr &&
            attention_->buses[cpu].every_instruction) {
            bus.deadline = 0;
        }
    };
    follow(Processor::M68k, wiring_.main_bus);
    follow(Processor::Z80, wiring_.z80_bus);
}

void Probe::report(const Event& event) {
    if (observer_ != nullptr) {
        observer_->notice(event);
        follow_attention();
    }
}

void Probe::flowed(Processor cpu, const FlowEvent& event) {
    if (observer_ != nullptr) {
        observer_->flowed(cpu, event);
        follow_attention();
    }
}

u32 Probe::contents(Location where, u8 size) const {
    const u32 first = peek(machine_, where).value_or(0);
    return size == 1 ? first : first << 8 | peek(machine_, where + 1).value_or(0);
}

void Probe::report_cycle(Event event) {
    const bool own_bus =
        event.actor != Actor::Dma && event.where.space == space_of(processor_of(event.actor));
    event.kind = own_bus ? Event::Kind::BusCycle : Event::Kind::Borrowed;
    report(event);
}

// The Z80 runs inside the 68000's instructions, never the other way round.
Actor Probe::cpu_at_work() const {
    return inside(Processor::Z80) ? Actor::Z80 : Actor::M68k;
}

void Probe::memory_written(const vdp::Access& write, u16 old, vdp::Mover mover) {
    report({Event::Kind::VideoAccess, mover == vdp::Mover::Dma ? Actor::Dma : cpu_at_work(),
            Direction::Write, write.size, write.where, write.value, old});
}

void Probe::memory_read(const vdp::Access& read, vdp::Mover mover) {
    report({Event::Kind::VideoAccess, mover == vdp::Mover::Dma ? Actor::Dma : cpu_at_work(),
            Direction::Read, read.size, read.where, read.value, read.value});
}

void Probe::register_written(unsigned index, u8 value, u8 old) {
    report({Event::Kind::VdpRegister,
            cpu_at_work(),
            Direction::Write,
            1,
            {.address = index},
            value,
            old});
}

void Probe::dma_requested(Location target) {
    const u32 length = wiring_.state.vdp.registers.dma_length();
    report({.kind = Event::Kind::Dma,
            .actor = cpu_at_work(),
            .where = target,
            .value = length == 0 ? 0x10000 : length});
}

void Probe::line_began(u16 v_counter) {
    if (attention_ != nullptr && attention_->lines) {
        report({.kind = Event::Kind::Line, .value = v_counter});
    }
}

void Probe::bank_switched(Location where, u32 value) {
    report({Event::Kind::BankSwitch, cpu_at_work(), Direction::Write, 1, where, value});
}

void Probe::frame_began() {
    report({.kind = Event::Kind::Frame, .value = static_cast<u32>(wiring_.state.schedule.frame)});
}

}  // namespace scarab

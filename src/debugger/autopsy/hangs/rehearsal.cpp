#include "debugger/autopsy/hangs/rehearsal.hpp"

#include "debugger/inspection/named_memory.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::hangs {

namespace {

// In nanoseconds.
constexpr int cost_of_line = 3000;
constexpr int cost_of_stepped_line = 4500;
constexpr int cost_of_event = 40;
constexpr int cost_of_copy = 200'000;

class PictureHasher final : public FrameSink {
public:
    explicit PictureHasher(std::vector<u64>& hashes) : hashes_{hashes} {}

    void frame_finished(const Picture& picture, std::span<const StereoSample> /*sound*/) override {
        u64 hash = 0;
        for (const u32 pixel : picture.pixels) {
            hash = hash * 33 + pixel;
        }
        hashes_.push_back(hash);
    }

private:
    std::vector<u64>& hashes_;
};

}  // namespace

bool Nesting::follow(const FlowEvent& event) {
    using enum FlowEvent::Kind;
    // A recursion without end is no wait, and must not fill the memory.
    constexpr std::size_t deepest = 4096;
    if (event.kind == Return) {
        const bool had_called = !entries_.empty();
        while (!entries_.empty() && entries_.back().user_stack == event.user_stack &&
               entries_.back().slot <= event.slot) {
            entries_.pop_back();
        }
        return had_called;
    }
    if (event.kind != StackLoad && event.kind != Reset && entries_.size() < deepest) {
        entries_.push_back(
            {event.slot, event.user_stack, event.kind == Interrupt || party() == Party::Handler});
    }
    return true;
}

Footing Footing::with(const std::function<void(MachineState&)>& change) const {
    const auto state = std::make_unique<MachineState>(machine->state());
    change(*state);
    const auto changed = std::make_shared<Machine>(*machine);
    changed->restore(*state);
    return {changed, nesting};
}

Inspector nameless(const Machine& machine) {
    static const SymbolTable no_symbols;
    return {machine, no_symbols};
}

Disassembly code_at(const Machine& machine, Processor cpu, u32 pc) {
    return NamedMemory{nameless(machine), cpu, NamedMemory::Names::None}.disassemble(pc);
}

Rehearsal::Rehearsal(const Footing& footing, Effort& effort)
    : machine_{std::make_unique<Machine>(*footing.machine)},
      attention_{std::make_unique<Attention>()},
      nesting_{footing.nesting},
      effort_{effort} {
    machine_->set_outputs({.sound = false});
    machine_->observe(this, attention_.get());
    effort_.spend(cost_of_copy);
}

Rehearsal::~Rehearsal() = default;

void Rehearsal::run(int frames, Pads pads) {
    PictureHasher hasher{pictures_};
    for (; frames > 0 && !is_over_ && !is_frozen(); --frames) {
        machine_->set_pads(pads);
        machine_->run_frame(hasher);
        pads_were_read_ |= machine_->state().pads_were_read;
    }
}

Footing Rehearsal::footing() const {
    return {std::make_shared<Machine>(*machine_), nesting_};
}

bool Rehearsal::is_frozen() const {
    return machine_->state().m68k.activity == m68k::Activity::Halted;
}

void Rehearsal::attend_to(Place place) {
    Attention::OfBus& bus = attention_->buses[place.cpu()];
    bus.any_executed = true;
    bus.executed.set(static_cast<u16>(place.pc));
}

void Rehearsal::attend_to_all(Processor cpu) {
    attention_->buses[cpu].any_executed = true;
    attention_->buses[cpu].executed.set();
}

void Rehearsal::jump(Processor cpu, u32 pc) {
    machine_->set_register(*find_register("pc", cpu), pc);
}

void Rehearsal::invert_z80_flags() {
    const Register& flags = *find_register("f", Processor::Z80);
    machine_->set_register(flags, flags.read(*machine_) ^ 0xFF);
}

u32 Rehearsal::stack_pointer() const {
    return machine_->state().m68k.a(7);
}

void Rehearsal::notice(const Event& event) {
    if (event.kind == Event::Kind::Line) {
        spend(attention_->buses.m68k.any_executed ? cost_of_stepped_line : cost_of_line);
    } else if (event.kind == Event::Kind::Instruction && !is_over_) {
        spend(cost_of_event);
        about_to_run(
            {event.actor == Actor::Z80 ? Party::Z80 : nesting_.party(), event.where.address});
    }
}

void Rehearsal::flowed(Processor cpu, const FlowEvent& event) {
    if (event.kind == FlowEvent::Kind::Interrupt) {
        interrupted(cpu, event);
    }
    if (cpu == Processor::M68k) {
        const bool had_called = nesting_.follow(event);
        if (event.kind == FlowEvent::Kind::Return) {
            returned(event, !had_called);
        }
    }
}

}  // namespace scarab::debugger::hangs

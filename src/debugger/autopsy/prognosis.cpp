#include "debugger/autopsy/prognosis.hpp"

#include "debugger/autopsy/code_shapes.hpp"
#include "debugger/past/past.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

namespace {

class Understudy final : Observer, FrameSink {
public:
    explicit Understudy(const Scene& start)
        : machine_{std::make_unique<Machine>(*start.machine)}, notes_{start.notes} {
        machine_->set_outputs(Outputs::none());
        machine_->observe(this, &attention_);
    }

    const Watchdog& run(Pads pads) {
        machine_->set_pads(pads);
        machine_->run_frame(*this);
        notes_.run_ended(*machine_);
        return notes_.watchdog;
    }

private:
    void notice(const Event& /*event*/) override {}
    void flowed(Processor cpu, const FlowEvent& event) override {
        notes_.follow(cpu, event, *machine_);
    }
    void frame_finished(const Picture& /*picture*/,
                        std::span<const StereoSample> /*sound*/) override {}

    std::unique_ptr<Machine> machine_;
    Notes notes_;
    Attention attention_;
};

// It can be reached from the start of a handler for faults without passing a return or a jump.
bool is_in_fault_handler(const Machine& machine, u32 address) {
    constexpr u32 longest_handler = 0x100;
    constexpr u16 stop = 0x4E72;
    for (const unsigned vector : {vectors::address_error, vectors::illegal_instruction}) {
        u32 place = handler_of(machine, vector);
        if (place == handler_of(machine, vectors::reset) || address - place > longest_handler) {
            continue;
        }
        while (place < address && !follows_end_of_code(machine, place + 2) &&
               word_at(machine, place - 4) != stop) {
            place += 2;
        }
        if (place == address) {
            return true;
        }
    }
    return false;
}

// In the handler itself, or in an error screen that it has called.
bool is_held_by_fault(const Machine& machine) {
    constexpr u32 deepest_screen = 0x100;
    const m68k::State& cpu = machine.state().m68k;
    bool is_held = is_in_fault_handler(machine, machine.pc(Processor::M68k));
    const u32 depth = std::min<u32>(deepest_screen, bits<15, 0>(-cpu.ssp()));
    for (u32 offset = 0; offset + 4 <= depth && !is_held; offset += 2) {
        const u32 slot = cpu.ssp() + offset;
        const u32 address = bits<7, 0>(word_at(machine, slot)) << 16 | word_at(machine, slot + 2);
        is_held = is_in_fault_handler(machine, address) && follows_call(machine, address);
    }
    return is_held && cpu.supervisor;
}

}  // namespace

bool began_dead(Past& past) {
    return !past.began_at_power_on() && is_held_by_fault(*past.present().machine) &&
           is_held_by_fault(*past.scene_at({past.first_run()}).machine);
}

std::optional<Sign> foreseen_death(Past& past) {
    constexpr int frames_ahead = 600;
    const Scene& present = past.present();
    const Watchdog& watchdog = present.notes.watchdog;
    const std::optional<Sign> fault = watchdog.unsettled_fault();
    if (!fault) {
        return watchdog.death();
    }
    const bool is_between_runs = present.moment.progress == 0;
    Understudy understudy{is_between_runs ? present : past.scene_at({present.moment.run})};
    const Pads pads = is_between_runs ? Pads{} : past.timeline().pads_in(present.moment.run);
    const Watchdog* ahead = &understudy.run(pads);
    const auto is_it = [&](const std::optional<Sign>& sign) {
        return sign && sign->clock == fault->clock;
    };
    for (int frame = 0; frame < frames_ahead && is_it(ahead->unsettled_fault()); ++frame) {
        past.breathe();
        ahead = &understudy.run({});
    }
    return is_it(ahead->death()) ? fault : std::nullopt;
}

}  // namespace scarab::debugger

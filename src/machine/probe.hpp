// Runs the CPUs, and tells an observer, if there is one, what the chips do.
#pragma once

#include "base/wait_loops.hpp"
#include "machine/observer.hpp"
#include "machine/wiring.hpp"

namespace scarab {

class Machine;

class Probe final : public FlowListener, vdp::Listener {
public:
    Probe(const Wiring& wiring, const Machine& machine) : wiring_{wiring}, machine_{machine} {}

    void attach(Observer* observer, const Attention* attention);
    void show(const Probe& other) { paces_ = other.paces_; }
    [[nodiscard]] bool reports_events() const { return attention_ != nullptr; }
    [[nodiscard]] bool inside(Processor cpu) const { return paces_[cpu] != Pace::Outside; }

    // Each to its bus's deadline, or less far.
    void run_m68k();
    void run_z80();
    void interrupt_m68k(int level);

    // An access to a page without an entry takes a call, and is seen there.
    void unmap_watched_pages(Processor cpu, auto& bus) const {
        if (attention_ == nullptr) {
            return;
        }
        const Attention::OfBus& wanted = attention_->buses[cpu];
        for (u32 page = 0; page < bus.page_count; ++page) {
            if (wanted.every_cycle) {
                bus.program_pages[page] = nullptr;
            }
            if (wanted.every_cycle || wanted.read_pages[page]) {
                bus.read_pages[page] = nullptr;
            }
            if (wanted.every_cycle || wanted.written_pages[page]) {
                bus.write_pages[page] = nullptr;
            }
        }
    }

    // `where` is on a CPU's bus.
    [[nodiscard]] bool wants_read(Location where, u8 size) const {
        return wants(where, size, Direction::Read);
    }

    void read(Actor actor, Location where, u8 size, u32 value,
              Direction direction = Direction::Read) {
        if (wants(where, size, direction)) [[unlikely]] {
            report_cycle({{}, actor, direction, size, where, value, value});
        }
    }

    void write(Actor actor, Location where, u8 size, u32 value, auto perform) {
        const u32 old = wants(where, size, Direction::Write) ? contents(where, size) : 0;
        perform();
        // Frames may have passed meanwhile, and the attention changed.
        if (wants(where, size, Direction::Write)) [[unlikely]] {
            report_cycle({{}, actor, Direction::Write, size, where, value, old});
        }
    }

    void sound_written(SoundPort port, u8 value) {
        if (attention_ != nullptr && attention_->sound_writes) [[unlikely]] {
            report({Event::Kind::SoundWrite,
                    cpu_at_work(),
                    Direction::Write,
                    1,
                    {.address = static_cast<u32>(port)},
                    value});
        }
    }

    void bank_switched(Location where, u32 value);
    void frame_began();
    void flowed(Processor cpu, const FlowEvent& event) override;

private:
    enum class Pace : u8 { Outside, OneInstruction, Batch };

    [[nodiscard]] bool wants(Location where, u8 size, Direction direction) const {
        if (attention_ == nullptr) [[likely]] {
            return false;
        }
        const Attention::OfBus& wanted =
            where.space == Space::M68k ? attention_->buses.m68k : attention_->buses.z80;
        const auto& marks = direction == Direction::Write ? wanted.written : wanted.read;
        const u16 first = where.address;
        return wanted.every_cycle ||
               (direction != Direction::Fetch && (marks[first] || marks[first + size - 1]));
    }

    [[nodiscard]] bool wants_instruction(Processor cpu, u32 address) const;
    [[nodiscard]] const Stops* stops_of(Processor cpu) const;
    [[nodiscard, gnu::noinline]] u32 contents(Location where, u8 size) const;
    [[nodiscard]] Actor cpu_at_work() const;
    void at_pace(Processor cpu, Pace pace, auto work);
    void announce(Processor cpu, u32 address);
    [[gnu::noinline]] void report_cycle(Event event);
    [[gnu::noinline]] void report(const Event& event);
    void follow_attention();

    void memory_written(const vdp::Access& write, u16 old, vdp::Mover mover) override;
    void memory_read(const vdp::Access& read, vdp::Mover mover) override;
    void register_written(unsigned index, u8 value, u8 old) override;
    void dma_requested(Location target) override;
    void line_began(u16 v_counter) override;

    Wiring wiring_;
    const Machine& machine_;
    Observer* observer_ = nullptr;
    const Attention* attention_ = nullptr;  // of an observer that wants more than the flow
    PerProcessor<Pace> paces_;
};

}  // namespace scarab

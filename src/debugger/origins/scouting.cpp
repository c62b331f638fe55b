#include "debugger/origins/scouting.hpp"

#include <algorithm>

#include "debugger/breakpoints/marking.hpp"
#include "debugger/origins/record.hpp"
#include "debugger/past/past.hpp"
#include "machine/machine.hpp"
#include "machine/memory.hpp"

namespace scarab::debugger {

namespace {

class RunScout : public Witness {
public:
    std::optional<s64> search(Past& past, s64 last_run, const Past::Filter& filter) {
        past.search_back(
            Moment::end_of(last_run), *this, [&] { return found_.has_value(); }, filter);
        return found_;
    }

protected:
    ~RunScout() = default;
    void find(const Sight& sight) { found_ = sight.moment.run; }

private:
    std::optional<s64> found_;
};

bool reaches(Location start, std::size_t size, const Holder& holder, const Machine& machine) {
    for (u32 offset = 0; offset < size; ++offset) {
        if (holder.shared_with(Holder::memory(without_mirrors(machine, start + offset), 1))) {
            return true;
        }
    }
    return false;
}

class MemoryScout final : public RunScout {
public:
    explicit MemoryScout(const Scouting& order) : order_{order} {}

    void attend(Attention& attention, const Machine& machine) override {
        mark_range(attention, machine, order_.holder.start, order_.holder.size, Direction::Write);
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.direction != Direction::Write) {
            return;
        }
        for (const Touch& touch : Touches{event, sight.machine()}) {
            if (touch.writes(order_.holder) &&
                (!order_.only_changes || touch.changes(order_.holder))) {
                find(sight);
            }
        }
    }

    void edited(const Change& change, const Sight& sight) override {
        const auto* poke = std::get_if<Poke>(&change);
        if (poke != nullptr
                ? reaches(poke->start, poke->bytes.size(), order_.holder, sight.machine())
                : std::holds_alternative<SetCheats>(change)) {
            find(sight);
        }
    }

private:
    const Scouting& order_;
};

class RegisterScout final : public RunScout {
public:
    RegisterScout(const Scouting& order, WriteSieve& sieve)
        : order_{order}, cpu_{processor_of(order.holder.reg)}, sieve_{sieve} {}

    void attend(Attention& attention, const Machine& machine) override {
        attention.buses[cpu_].every_instruction = true;
        value_ = RegisterValues{machine.state(), cpu_}[order_.holder];
    }

    void notice(const Event& event, const Sight& sight) override {
        if (event.kind > Event::Kind::Done || event.actor != actor_of(cpu_)) {
            return;
        }
        const RegisterValues registers{sight.machine().state(), cpu_};
        if (std::exchange(value_, registers[order_.holder]) != registers[order_.holder] ||
            (!order_.only_changes && event.kind == Event::Kind::Instruction &&
             sieve_.may_write(order_.holder, registers, next_code(sight.machine(), cpu_)))) {
            find(sight);
        }
    }

    void flowed(Processor cpu, const FlowEvent& event, const Sight& sight) override {
        using enum FlowEvent::Kind;
        const Reg reg = order_.holder.reg;
        const bool is_entry = event.kind == Interrupt || event.kind == Exception;
        if (cpu == cpu_ && !order_.only_changes &&
            ((event.kind == Reset && reg >= Reg::I) || (is_entry && reg == Reg::Sr))) {
            find(sight);
        }
    }

    void edited(const Change& change, const Sight& sight) override {
        if (std::holds_alternative<SetRegister>(change) ||
            std::holds_alternative<PressReset>(change)) {
            find(sight);
        }
    }

private:
    const Scouting& order_;
    Processor cpu_;
    WriteSieve& sieve_;
    u32 value_ = 0;
};

class DmaScout final : public RunScout {
public:
    void notice(const Event& event, const Sight& sight) override {
        if (event.kind == Event::Kind::Dma) {
            find(sight);
        }
    }
};

// A cheat writes RAM before each run, and nothing is told of it.
bool is_cheated_in(const Past& past, const Holder& holder, s64 run) {
    return std::ranges::any_of(cheats_in(past.timeline(), run), [&](const Cheat& cheat) {
        return cheat.address >= cartridge::address_space &&
               reaches({Space::M68k, cheat.address}, cheat.bytes.size(), holder,
                       *past.present().machine);
    });
}

bool keyframes_differ(const Timeline& timeline, const Holder& holder, u32 value, s64 first,
                      s64 end) {
    for (s64 frame = end;; --frame) {
        const auto keyframe = timeline.keyframe_at_or_before(frame);
        if (RegisterValues{keyframe->state, processor_of(holder.reg)}[holder] != value) {
            return true;
        }
        frame = keyframe->frame();
        if (frame <= first) {
            return false;
        }
    }
}

}  // namespace

Lead scout_memory(Past& past, const Scouting& order) {
    const Holder& holder = order.holder;
    if (!order.only_changes && is_cheated_in(past, holder, order.last_run)) {
        return {order.last_run};
    }
    const bool is_logged = store_of(holder, *past.present().machine) != Input::Store::Port;
    const auto run = MemoryScout{order}.search(
        past, order.last_run,
        is_logged ? past.where_written(holder.start, holder.size) : Past::Filter{});
    // A cheat undoes a change in the run after it, and may have made the very first.
    const s64 next = run ? *run + 1 : past.first_run();
    return {next <= order.last_run && is_cheated_in(past, holder, next) ? next : run};
}

Lead scout_register(Past& past, const Scouting& order, u32 value, WriteSieve& sieve) {
    // Nothing notes which registers a stretch wrote, and an hour takes minutes to replay.
    constexpr s64 frames_searched_in_full = 240;
    const Past::Filter is_running = past.where_running(processor_of(order.holder.reg));
    Lead lead;
    s64 searched = 0;
    lead.run = RegisterScout{order, sieve}.search(past, order.last_run, [&](s64 first, s64 end) {
        if (!is_running(first, end)) {
            return false;
        }
        if (searched >= frames_searched_in_full &&
            !keyframes_differ(past.timeline(), order.holder, value, first, end)) {
            lead.passed_over = true;
            return false;
        }
        searched += end - first;
        return true;
    });
    return lead;
}

std::optional<s64> scout_dma(Past& past, s64 last_run) {
    return DmaScout{}.search(past, last_run, {});
}

}  // namespace scarab::debugger

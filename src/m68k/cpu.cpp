#include "m68k/cpu.hpp"

#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"

namespace scarab::m68k {
namespace {

constexpr Ticks refresh_period = 128 * ticks_per_m68k_cycle;
constexpr Ticks refresh_delay = 2 * ticks_per_m68k_cycle;

// Without a branch, which would be mispredicted every dozen instructions.
void pay_for_refresh(State& state) {
    const Ticks due = -Ticks{state.clock >= state.next_refresh};
    state.clock += due & refresh_delay;
    state.next_refresh += due & refresh_period;
}

// Refresh delays nothing while the CPU is off the bus.
void skip_refreshes(State& state) {
    if (state.clock >= state.next_refresh) {
        const Ticks missed = (state.clock - state.next_refresh) / refresh_period + 1;
        state.next_refresh += missed * refresh_period;
    }
}

void execute_with_trace(Cpu cpu) {
    pay_for_refresh(cpu.state);
    cpu.state.trace_pending = cpu.state.trace;
    DispatchTable::instance().execute(cpu);
    if (cpu.state.trace_pending) {
        take_trace(cpu);
    }
}

// Until the deadline, or until the CPU stops or starts tracing.
[[gnu::noinline]] void execute_untraced(Cpu cpu) {
    const DispatchTable& table = DispatchTable::instance();
    State& state = cpu.state;
    do {
        pay_for_refresh(state);
        table.execute(cpu);
    } while (state.clock < cpu.bus.deadline && !state.trace && state.activity == Activity::Running);
}

}  // namespace

void reset(State& state, Bus& bus) {
    catching_faults({state, bus}, take_reset);
}

void run(State& state, Bus& bus) {
    while (state.activity == Activity::Running && state.clock < bus.deadline) {
        catching_faults({state, bus}, state.trace ? execute_with_trace : execute_untraced);
    }
    if (state.activity != Activity::Running) {
        if (state.clock < bus.deadline) {
            const Ticks cycles = (bus.deadline + ticks_per_m68k_cycle - 1) / ticks_per_m68k_cycle;
            state.clock = cycles * ticks_per_m68k_cycle;
        }
        skip_refreshes(state);
    }
}

void step(State& state, Bus& bus) {
    if (state.activity == Activity::Running) {
        catching_faults({state, bus}, execute_with_trace);
    }
    if (state.activity != Activity::Running) {
        skip_refreshes(state);
    }
}

void interrupt(State& state, Bus& bus, int level) {
    if (state.activity != Activity::Halted) {
        catching_faults({state, bus},
                        [=](Cpu cpu) { take_interrupt(cpu, static_cast<u32>(level)); });
    }
}

}  // namespace scarab::m68k

#include "m68k/cpu.hpp"

#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/refresh.hpp"

namespace scarab::m68k {
namespace {

// At least one instruction, and just one while tracing.
void execute_batch(State& state, Bus& bus, Ticks margin) {
    const DispatchTable& table = DispatchTable::instance();
    bus.batch.margin = state.trace ? never : margin;
    state.trace_pending = state.trace;
    catching_faults(state, bus, [&] {
        do {
            bus.batch.instruction_start = state.clock;
            table.execute({state, bus});
        } while (state.clock + bus.batch.margin < bus.deadline);
        if (state.trace_pending) {
            take_trace({state, bus});
        }
    });
    pay_for_refreshes(state, bus.batch);
}

}  // namespace

void reset(State& state, Bus& bus) {
    bus.batch = {};
    catching_faults(state, bus, [&] { take_reset({state, bus}); });
}

void run(State& state, Bus& bus) {
    while (state.activity == Activity::Running && state.clock < bus.deadline) {
        execute_batch(state, bus, refresh_debt_limit(state, bus.deadline));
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
        execute_batch(state, bus, never);
    }
    if (state.activity != Activity::Running) {
        skip_refreshes(state);
    }
}

void interrupt(State& state, Bus& bus, int level) {
    if (state.activity != Activity::Halted) {
        bus.batch = {};
        catching_faults(state, bus, [&] { take_interrupt({state, bus}, static_cast<u32>(level)); });
    }
}

}  // namespace scarab::m68k

#include "m68k/cpu.hpp"

#include <algorithm>

#include "m68k/dispatch.hpp"
#include "m68k/exceptions.hpp"
#include "m68k/refresh.hpp"
#include "m68k/wait_loop.hpp"

namespace scarab::m68k {
namespace {

// Handlers call each other, so this bounds the stack in a build that makes no tail calls.
constexpr Ticks longest_batch = 1024 * ticks_per_m68k_cycle;

// At least one instruction, and just one while tracing.
void execute_batch(State& state, Bus& bus, Ticks margin) {
    bus.batch.margin = state.trace ? never : margin;
    bus.plan_batch();
    state.trace_pending = state.trace;
    catching_faults(state, bus, [&] {
        DispatchTable::execute(state, bus);
        if (state.trace_pending) {
            take_trace({state, bus});
        }
    });
    pay_for_refreshes(state, bus.batch);
}

}  // namespace

void reset(State& state, Bus& bus) {
    DispatchTable::fill_once();  // rather than in the first frame
    bus.batch = {};
    catching_faults(state, bus, [&] { take_reset({state, bus}); });
}

void run(State& state, Bus& bus, WaitLoop* wait_loop) {
    while (state.activity == Activity::Running && state.clock < bus.deadline) {
        if (wait_loop != nullptr) {
            wait_loop->skip(state, bus);
        }
        const Ticks end = std::min(bus.deadline, state.clock + longest_batch);
        execute_batch(state, bus, bus.deadline - end + refresh_debt_limit(state, end));
        if (bus.stops != nullptr && state.activity == Activity::Running &&
            (*bus.stops)[static_cast<u16>(state.instruction_address())]) {
            return;
        }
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

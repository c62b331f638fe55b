// The console takes the bus for two cycles in every 128 to refresh its memory. An instruction
// waits, before its first cycle, for every refresh that has fallen due.
//
// What is owed follows from the time alone, and nothing outside the CPU sees the clock between two
// bus calls. So instructions run in batches and pay late: before a bus call, and when a batch ends.
#pragma once

#include <algorithm>

#include "m68k/bus.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

inline constexpr Ticks refresh_interval = 128 * ticks_per_m68k_cycle;
inline constexpr Ticks refresh_wait = 2 * ticks_per_m68k_cycle;

// Makes the clock exact, up to and including the wait of the instruction under way.
inline void pay_for_refreshes(State& state, Batch& batch) {
    const Ticks overdue = batch.instruction_start - state.next_refresh;
    if (overdue >= 0) {
        // Each wait brings the next refresh that much nearer.
        const Ticks count = overdue / (refresh_interval - refresh_wait) + 1;
        batch.instruction_start += count * refresh_wait;
        state.clock += count * refresh_wait;
        state.next_refresh += count * refresh_interval;
    }
}

// The most that can be owed before `deadline`.
[[nodiscard]] inline Ticks refresh_debt_limit(const State& state, Ticks deadline) {
    const Ticks span = deadline - std::min(state.clock, state.next_refresh);
    return (span / (refresh_interval - refresh_wait) + 1) * refresh_wait;
}

// Refresh delays nothing while the CPU is off the bus.
inline void skip_refreshes(State& state) {
    if (state.clock >= state.next_refresh) {
        const Ticks missed = (state.clock - state.next_refresh) / refresh_interval + 1;
        state.next_refresh += missed * refresh_interval;
    }
}

}  // namespace scarab::m68k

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
// Each wait brings the next refresh that much nearer.
inline constexpr Ticks interval_after_wait = refresh_interval - refresh_wait;
inline constexpr Ticks hiding_time = 4 * ticks_per_m68k_cycle;

// Makes the clock exact, up to and including the wait of the instruction under way.
inline void pay_for_refreshes(State& state, Batch& batch) {
    const Ticks overdue = batch.instruction_start - state.next_refresh;
    if (overdue >= 0) {
        // In a cold caller the compiler really divides, and a program at a port seldom owes two.
        const Ticks count = overdue < interval_after_wait ? 1 : overdue / interval_after_wait + 1;
        batch.instruction_start += count * refresh_wait;
        state.clock += count * refresh_wait;
        state.next_refresh += count * refresh_interval;
    }
}

// The most that can be owed before `deadline`.
[[nodiscard]] inline Ticks refresh_debt_limit(const State& state, Ticks deadline) {
    constexpr u64 interval = interval_after_wait;
    const u64 span = std::max<Ticks>(deadline - state.next_refresh, 0);
    return static_cast<Ticks>((span + interval - 1) / interval) * refresh_wait;
}

// A refresh costs nothing while the 68000 is busy with a port instead of memory. For the end of
// such a bus call.
inline void hide_refreshes(State& state, Ticks cycle_start) {
    const Ticks end = state.clock + hiding_time;
    if (state.next_refresh >= cycle_start && state.next_refresh < end) {
        state.next_refresh +=
            ((end - 1 - state.next_refresh) / refresh_interval + 1) * refresh_interval;
    }
}

// Refresh delays nothing while the CPU is off the bus.
inline void skip_refreshes(State& state) {
    if (state.clock >= state.next_refresh) {
        const Ticks missed = (state.clock - state.next_refresh) / refresh_interval + 1;
        state.next_refresh += missed * refresh_interval;
    }
}

}  // namespace scarab::m68k

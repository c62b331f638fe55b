// Finds the loop in which a Z80 waits, and skips whole laps of it.
#pragma once

#include <vector>

#include "z80/bus.hpp"
#include "z80/state.hpp"

namespace scarab::z80 {

class WaitLoop final : Bus, FlowListener {
public:
    // Moves the CPU on as far towards `bus.deadline` as is sure to change only its clock and R.
    void skip(State& state, const Bus& bus) {
        if (state.clock < until_ || patience_.has_run_out(state.clock)) {
            search_and_skip(state, bus);
        }
    }

    // Before this time the CPU does nothing but go round, unless it is interrupted.
    [[nodiscard]] Ticks until() const { return until_; }

    // For when anything but the CPU's own instructions changes it, its memory, its pages or what
    // `Bus::foresee` has promised.
    void forget() { until_ = 0; }
    // For when its clock has been set back too.
    void start_afresh() {
        forget();
        patience_ = {};
    }

private:
    void search_and_skip(State& state, const Bus& bus);
    bool prove(const State& state, const Bus& bus);
    [[nodiscard]] bool is_watched(const Bus& bus) const;

    // The rehearsal's bus.
    u8 fetch(u16 address) override;
    u8 read(u16 address) override;
    void write(u16 address, u8 value) override;
    u8 read_port(u16 port) override;
    void write_port(u16 port, u8 value) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    u8 refuse();

    Ticks until_ = 0;
    Ticks period_ = 0;
    u8 opcode_fetches_ = 0;
    std::vector<u16> addresses_;  // of the instructions
    std::vector<u16> ports_;
    Patience patience_;

    const Bus* real_ = nullptr;
    TrialWrites writes_;
    Ticks steady_until_ = 0;  // 0 once the rehearsal has done what no wait does
    u8 last_fetched_ = 0;
};

}  // namespace scarab::z80

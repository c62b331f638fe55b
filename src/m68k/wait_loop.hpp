// Finds the loop in which a 68000 waits, and skips whole laps of it.
#pragma once

#include <utility>
#include <vector>

#include "m68k/bus.hpp"
#include "m68k/polling.hpp"
#include "m68k/state.hpp"

namespace scarab::m68k {

class WaitLoop final : Bus, FlowListener {
public:
    // Between two batches. Moves the CPU on towards `bus.deadline`, but never all the way: the
    // instructions that are left to run set whatever the skipped ones would have.
    void skip(State& state, Bus& bus) {
        if (state.clock < until_ || resumes(state, bus) || (lingers(state) && finds(state, bus))) {
            skip_laps(state, bus);
        }
    }

    // For before an interrupt, whose handler may well come back to the same wait.
    void suspend(const State& state) {
        if (state.clock < std::exchange(until_, 0) && writes_.empty()) {
            suspended_ = state;
        }
    }

    // For when anything else but the CPU's own instructions changes it, its memory, its pages or
    // what `Bus::foresee` has promised.
    void forget() {
        until_ = 0;
        suspended_.reset();
    }
    // For when its clock has been set back too.
    void start_afresh() {
        forget();
        patience_ = {};
    }

private:
    // The one read of a port in a lap, which is then made to begin with that instruction.
    struct Poll {
        u32 address = 0;
        Size size = Size::Word;
        Ticks offset = 0;  // of its bus cycle
        std::size_t step = 0;
        u16 value = 0;
    };

    bool resumes(const State& state, const Bus& bus) {
        return suspended_ && suspended_->prefetch_address == state.prefetch_address &&
               still_holds(state, bus);
    }

    bool lingers(const State& state);
    bool still_holds(const State& state, const Bus& bus);
    bool finds(const State& state, const Bus& bus);
    bool prove(const State& state, const Bus& bus);
    bool prove_poll(const Bus& bus);
    bool go_round();
    void skip_laps(State& state, Bus& bus) const;
    void skip_polls(State& state, Bus& bus, Ticks end) const;
    [[nodiscard]] Ticks pass_refreshes(State& state, Ticks first_poll, Ticks last_poll) const;

    // The rehearsal's bus.
    u16 fetch_word(u32 address) override;
    u8 read_byte(u32 address, Space space) override;
    u16 read_word(u32 address, Space space) override;
    void write_byte(u32 address, u8 value) override;
    void write_word(u32 address, u16 value) override;
    void write_after_test(u32 address, u8 value) override;
    void acknowledge_interrupt(int level) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    [[nodiscard]] bool is_rom(u32 address) const;
    u8 byte_in(const u8* page, u32 address);
    u16 word_in(const u8* page, u32 address);
    u16 read_port(u32 address, Size size);
    u16 refuse();

    Ticks until_ = 0;
    Ticks period_ = 0;
    std::vector<LapStep> steps_;
    std::optional<Poll> poll_;
    State at_poll_;
    Ticks time_to_settle_ = 0;  // from there
    u16 tested_bits_ = 0;       // of the port's word
    TrialWrites writes_;
    std::vector<std::pair<const u8*, u8>> ram_reads_;
    std::optional<State> suspended_;

    u32 anchor_ = 0;  // near which recent batches have begun
    int batches_away_ = 0;
    Patience patience_;

    const Bus* real_ = nullptr;
    State trial_;
    bool refused_ = false;
};

}  // namespace scarab::m68k

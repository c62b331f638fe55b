// The YM2612 at its pins: four ports in, one stereo sample out for each 1008 ticks.
//
// Work is put off until it matters. A status read or a DAC write touches no channel, and any other
// write catches up only the channel that it changes. Of test registers $21 and $2C it has what
// programs use: the DAC's ninth bit, its loud mode, and reading operators and channels.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/fast_paths.hpp"
#include "ym2612/blocks/renderer.hpp"
#include "ym2612/output.hpp"
#include "ym2612/state.hpp"

namespace scarab::ym2612 {

// A time before the state's present means the present.
class Chip {
public:
    explicit Chip(State& state);

    // Even ports take an address in the first or second bank, odd ports its data.
    void write(Ticks now, unsigned port, u8 value) {
        move_present(now);
        if (bit<0>(port)) {
            write_data(bit<1>(port), value);
        } else {
            state_.address = (port & 2) << 7 | value;
        }
    }

    [[nodiscard]] u8 read(Ticks now, unsigned port) {
        move_present(now);
        if (!drives(port)) {
            return state_.present < state_.last_status_fades ? state_.last_status : 0;
        }
        state_.last_status = state_.test_read.enabled ? test_byte() : status();
        state_.last_status_fades = state_.present + status_fade_ticks;
        return state_.last_status;
    }

    // What a read would give at present, at a port that shows the status.
    [[nodiscard]] std::optional<u8> status_at(unsigned port) const {
        return drives(port) && !state_.test_read.enabled ? std::optional{status()} : std::nullopt;
    }

    // Reads before this time give that status if nothing is written, and the last of them leaves
    // the state that all would.
    [[nodiscard]] Ticks status_steady_until() const;

    void reset(Ticks now);

    void set_fast_paths(FastPaths paths);

    // While off there are no samples. Call `restart_output` after a change.
    void set_mixing(bool mixing) { output_.set_mixing(mixing); }

    void set_muted(Muted muted) { output_.set_muted(muted); }

    // Finishes every sample that ends by `now`.
    void run_to(Ticks now);

    // Finished samples, for the caller to remove: sums of six 9-bit channels.
    [[nodiscard]] std::vector<StereoSample>& samples() { return output_.samples(); }

    // Call after assigning to the state. Samples start again at `start`, which is not before the
    // state's present.
    void restart_output(Ticks start);

private:
    // About a quarter of a second; it varies from chip to chip.
    static constexpr Ticks status_fade_ticks = 300'000 * ticks_per_cycle;
    static constexpr Ticks busy_ticks = 32 * ticks_per_cycle;
    static constexpr unsigned channel3 = 2;
    // How far the channels may get ahead of the mix, with room for the samples in flight.
    static constexpr Sample longest_unmixed = Track::length - 16;

    void move_present(Ticks now) {
        state_.present = std::max(state_.present, now);
        if (state_.present >= std::min(state_.timer_a.next_load, state_.timer_b.next_load)) {
            run_timers();
        }
    }

    [[nodiscard]] Sample present_sample() const { return state_.present / ticks_per_fm_sample; }
    [[nodiscard]] Cycle present_cycle() const { return state_.present / ticks_per_cycle; }

    // At its other ports the YM2612 drives nothing, and the last status lingers on the pins.
    [[nodiscard]] bool drives(unsigned port) const {
        return port == 0 || state_.model != Model::Ym2612;
    }

    [[nodiscard]] u8 status() const {
        return (state_.present < state_.busy_until ? 0x80 : 0) | (state_.timer_b.flag ? 2 : 0) |
               (state_.timer_a.flag ? 1 : 0);
    }

    // test_read.cpp: what replaces the status in test mode.
    [[nodiscard]] u8 test_byte();
    [[nodiscard]] s32 latest_channel_output();
    [[nodiscard]] s32 latest_operator_output();

    // chip.cpp: catching up.
    void run_timers();
    void finish_samples();
    void mix_before(Sample sample);
    void catch_up(unsigned channel, Sample until);
    void catch_up_all(Sample until);
    void run_channel(unsigned channel, Sample until);
    void work_ahead(Sample until);
    void take_work_done_ahead(unsigned channel);
    [[nodiscard]] Part part_of(unsigned channel, Channel& source);
    void catch_up_to_slot(unsigned channel, unsigned op, Cycle after);
    void restore_tracks();
    [[nodiscard]] Sample next_csm_pulse(const Channel& channel) const;
    [[nodiscard]] Surroundings surroundings(unsigned channel);

    // registers.cpp: what each register does, and when.
    void write_data(bool second_bank, u8 value);
    void write_register(bool second_bank, u8 value);
    void write_global(u8 address, u8 value);
    void write_operator(unsigned channel, u8 address, u8 value);
    void write_channel(unsigned channel, u8 address, u8 value);
    void write_algorithm(unsigned channel, u8 value, Cycle landing);
    void write_panning(unsigned channel, u8 value, Cycle landing);
    void write_lfo_depths(unsigned channel, u8 value, Cycle landing);
    void write_lfo(u8 value);
    void write_timer_control(u8 value);
    void set_channel3_mode(Channel3Mode mode);
    void write_keys(u8 value);
    void write_dac(u8 value);
    void write_dac_test(u8 value);
    void set_dac_level(s32 level);
    void enable_dac(bool enabled);
    [[nodiscard]] bool in_dac_turn() const;
    void split_dac_turn(s32 old_level, s32 new_level);
    void spread_frequencies(unsigned channel, Cycle after);
    [[nodiscard]] Frequency frequency_of(unsigned channel, unsigned op) const;
    void change_operators(unsigned channel, Cycle after, auto change);

    State& state_;
    Output output_;
    bool in_blocks_ = true;
    BlockRenderer renderer_;
    // Copies that have run on from the state's channels, where their position is later.
    std::array<Channel, channel_count> ahead_{};
};

}  // namespace scarab::ym2612

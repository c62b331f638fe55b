#include "ym2612/chip.hpp"

namespace scarab::ym2612 {

namespace {

// How far the channels may get ahead of the mix, with room for the samples in flight.
constexpr Sample longest_unmixed = Track::length - 16;

}  // namespace

Chip::Chip(State& state) : state_{state} {
    restart_output(state.present);
}

void Chip::reset(Ticks now) {
    run_to(now);
    const Sample sample = present_sample();
    State fresh;
    fresh.model = state_.model;
    fresh.present = state_.present;
    fresh.reset_sample = sample;
    fresh.lfo.step_start = sample;
    for (Channel& channel : fresh.channels) {
        channel.position = sample;
    }
    state_ = fresh;
    restore_tracks();
}

void Chip::run_to(Ticks now) {
    move_present(now);
    finish_samples();
}

void Chip::restart_output(Ticks start) {
    output_.restart(start / ticks_per_fm_sample);
    restore_tracks();
}

void Chip::write_data(bool second_bank, u8 value) {
    state_.busy_until = state_.present + busy_ticks;
    if (present_sample() - output_.position() > longest_unmixed) {
        finish_samples();
    }

    // The address chooses the bank. Only the global registers also mind which port has the data.
    const u8 address = bits<7, 0>(state_.address);
    if (address < 0x30) {
        if (!bit<8>(state_.address) && !second_bank) {
            write_global(address, value);
        }
    } else if (bits<1, 0>(address) != 3) {
        const unsigned channel = bits<1, 0>(address) + (bit<8>(state_.address) ? 3 : 0);
        if (address < 0xA0) {
            write_operator(channel, address, value);
        } else {
            write_channel(channel, address, value);
        }
    }
}

void Chip::run_timers() {
    // Channel 3 needs the reloads that timer A is about to forget.
    if (state_.channel3_mode == Channel3Mode::Csm) {
        finish_samples();
    }
    state_.timer_a.run_to(state_.present, state_.reset_sample);
    state_.timer_b.run_to(state_.present, state_.reset_sample);
}

void Chip::finish_samples() {
    Sample until = 0;
    do {
        until = std::min(present_sample(), output_.position() + longest_unmixed);
        for (unsigned channel = 0; channel < channel_count; ++channel) {
            catch_up(channel, until);
        }
        output_.mix(state_, until);
    } while (until < present_sample());
}

// Goes no further than the present sample, whose levels are all in flight already.
void Chip::mix_before(Sample sample) {
    finish_samples();
    output_.mix(state_, std::min(sample, present_sample() + 1));
}

void Chip::catch_up(unsigned channel, Sample until) {
    Channel& behind = state_.channels[channel];
    while (behind.position < until) {
        const Sample pulse =
            behind.operators[0].csm ? state_.timer_a.first_load_from(behind.position) : until;
        run_channel(behind, surroundings(channel), std::min(pulse, until));
        if (pulse < until) {
            run_csm_pulse(behind, surroundings(channel));
        }
    }
}

// Stops before the sample that holds the operator's first slot after that cycle.
void Chip::catch_up_to_slot(unsigned channel, unsigned op, Cycle after) {
    const Cycle slot = next_turn(after, slot_of(channel, op), cycles_per_sample);
    catch_up(channel, slot / cycles_per_sample);
}

void Chip::restore_tracks() {
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        restore_track(state_.channels[channel], surroundings(channel));
    }
}

Surroundings Chip::surroundings(unsigned channel) {
    return {state_.lfo, state_.reset_sample, output_.track(channel), Output::delay(channel)};
}

}  // namespace scarab::ym2612

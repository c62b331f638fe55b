#include "ym2612/chip.hpp"

namespace scarab::ym2612 {

namespace {

// Shorter runs go sample by sample.
constexpr Sample shortest_block = 2;

// From this length on, sharing the wait for feedback gains more than a block of its own costs.
constexpr Sample shortest_shared_run = 160;

}  // namespace

Chip::Chip(State& state) : state_{state} {
    set_fast_paths({});
    restart_output(state.present);
}

void Chip::set_fast_paths(FastPaths paths) {
    in_blocks_ = paths.blocks;
    renderer_.use_avx2(paths.vectors && has_avx2());
    output_.use_avx2(paths.vectors && has_avx2());
}

Ticks Chip::status_steady_until() const {
    // An access in CSM mode catches the channels up if a timer has reloaded since the last.
    const bool csm = state_.channel3_mode == Channel3Mode::Csm;
    Ticks until = csm ? std::min(state_.timer_a.next_load, state_.timer_b.next_load) : never;
    for (const Ticks change :
         {state_.busy_until, state_.timer_a.next_flag(), state_.timer_b.next_flag()}) {
        until = change > state_.present ? std::min(until, change) : until;
    }
    return until;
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
        catch_up_all(until);
        output_.mix(state_, until);
    } while (until < present_sample());
}

// `sample` is at most two ahead of the present one, so nearly all its levels are in flight already.
void Chip::mix_before(Sample sample) {
    finish_samples();
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        catch_up(channel, sample - Output::delay(channel));
    }
    output_.mix(state_, sample);
}

void Chip::catch_up(unsigned channel, Sample until) {
    Channel& behind = state_.channels[channel];
    if (behind.position >= until) {
        return;
    }
    take_work_done_ahead(channel);
    if (in_blocks_ && behind.feedback != 0 && until - behind.position >= shortest_shared_run) {
        work_ahead(std::min(until, present_sample()));
        take_work_done_ahead(channel);
    }
    while (behind.position < until) {
        const Sample pulse = next_csm_pulse(behind);
        run_channel(channel, std::min(pulse, until));
        if (pulse < until) {
            run_one_sample(behind, surroundings(channel), algorithms[behind.algorithm], true);
        }
    }
}

void Chip::catch_up_all(Sample until) {
    if (in_blocks_) {
        work_ahead(until);
    }
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        catch_up(channel, until);
    }
}

// Without a CSM pulse.
void Chip::run_channel(unsigned channel, Sample until) {
    Channel& behind = state_.channels[channel];
    if (in_blocks_ && until - behind.position >= shortest_block) {
        renderer_.run(std::array{part_of(channel, behind)}, state_.lfo, state_.reset_sample, until);
    }
    while (behind.position < until) {
        run_one_sample(behind, surroundings(channel), algorithms[behind.algorithm], false);
    }
}

// Channels are quicker together than one by one. No write can change a sample before the present,
// so copies of them run that far, and the state takes a copy over when its channel is due.
void Chip::work_ahead(Sample until) {
    std::array<Part, channel_count> parts;
    std::size_t count = 0;
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        const Channel& behind = state_.channels[channel];
        if (!behind.keyed_by_timer && behind.position < until) {
            if (ahead_[channel].position <= behind.position) {
                ahead_[channel] = behind;
            }
            parts[count++] = part_of(channel, ahead_[channel]);
        }
    }
    renderer_.run(std::span{parts}.first(count), state_.lfo, state_.reset_sample, until);
}

void Chip::take_work_done_ahead(unsigned channel) {
    Channel& behind = state_.channels[channel];
    if (const Channel& ahead = ahead_[channel]; ahead.position > behind.position) {
        behind.operators = ahead.operators;
        behind.outputs = ahead.outputs;
        behind.position = ahead.position;
        behind.in_flight = ahead.in_flight;
    }
}

Part Chip::part_of(unsigned channel, Channel& source) {
    return {&source, &output_.track(channel), Output::delay(channel),
            output_.hears(state_, channel)};
}

Sample Chip::next_csm_pulse(const Channel& channel) const {
    return channel.keyed_by_timer ? state_.timer_a.first_load_from(channel.position) : last_sample;
}

// Stops before the sample that holds the operator's first slot after that cycle.
void Chip::catch_up_to_slot(unsigned channel, unsigned op, Cycle after) {
    const Cycle slot = next_turn(after, slot_of(channel, op), cycles_per_sample);
    catch_up(channel, slot / cycles_per_sample);
}

void Chip::restore_tracks() {
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        ahead_[channel].position = 0;
        restore_track(state_.channels[channel], surroundings(channel));
    }
}

Surroundings Chip::surroundings(unsigned channel) {
    return {state_.lfo, state_.reset_sample, output_.track(channel), Output::delay(channel)};
}

}  // namespace scarab::ym2612

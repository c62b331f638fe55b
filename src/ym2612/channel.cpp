#include "ym2612/channel.hpp"

#include <algorithm>

#include "ym2612/envelope.hpp"
#include "ym2612/phase.hpp"
#include "ym2612/sine.hpp"

namespace scarab::ym2612 {

namespace {

s16 operator_output(const Operator& op, s32 modulation, u32 lfo_step) {
    const u32 tremolo =
        op.has_tremolo() ? deepest_tremolo(lfo_step) >> tremolo_shifts[op.tremolo_depth] : 0;
    const u32 attenuation = envelope_output(op) + op.total_level() + tremolo;
    return static_cast<s16>(sine_tables.at(bits<19, 10>(op.phase) + modulation,
                                           attenuation * logarithm_per_attenuation));
}

constexpr s32 modulation_by(u8 sources, s32 first, s32 second, s32 third) {
    return ((sources & op1 ? first : 0) + (sources & op2 ? second : 0) +
            (sources & op3 ? third : 0)) >>
           1;
}

// Operators run in the order 1, 3, 2, 4, and a result is ready only two turns later. So operator 3
// hears the previous sample of 1 and 2, and operator 4 the previous sample of 2.
OperatorOutputs next_outputs(const Channel& channel, Wiring wiring, u32 lfo_step) {
    const auto output = [&](unsigned op, s32 modulation) {
        return operator_output(channel.operators[op], modulation, lfo_step);
    };
    const s16 first_before = channel.outputs.latest[0];
    const s16 second_before = channel.outputs.latest[1];
    const s32 feedback = (first_before + channel.outputs.first_before) >> channel.feedback_shift();

    const s16 first = output(0, channel.feedback == 0 ? 0 : feedback);
    const s16 third = output(2, modulation_by(wiring.into_3, first_before, second_before, 0));
    const s16 second = output(1, modulation_by(wiring.into_2, first, 0, 0));
    const s16 fourth = output(3, modulation_by(wiring.into_4, first, second_before, third));
    return {{first, second, third, fourth}, first_before};
}

s16 sum_of_carriers(const OperatorOutputs& outputs, u8 carriers) {
    s32 sum = 0;
    for (const unsigned op : operator_order) {
        if (bit<0>(carriers >> op)) {
            sum = std::clamp<s32>(sum + (outputs.latest[op] >> carrier_shift), lowest_level,
                                  highest_level);
        }
    }
    return static_cast<s16>(sum);
}

Sample first_in_flight(const Channel& channel, const Surroundings& surroundings) {
    return channel.position + surroundings.delay - std::ssize(channel.in_flight);
}

}  // namespace

void run_one_sample(Channel& channel, const Surroundings& surroundings, Wiring wiring,
                    bool csm_pulse) {
    const u32 lfo_step = surroundings.lfo.at(channel.position).step;
    channel.outputs = next_outputs(channel, wiring, lfo_step);
    surroundings.track[channel.position + surroundings.delay] =
        sum_of_carriers(channel.outputs, wiring.carriers);

    const auto clock = EnvelopeClock::at(channel.position - surroundings.reset_sample);
    for (Operator& op : channel.operators) {
        const bool restarts = step_envelope(op, clock, csm_pulse);
        op.phase = restarts ? 0 : bits<19, 0>(op.phase + phase_increment(op, lfo_step));
    }
    move_channel(channel, surroundings, channel.position + 1);
}

void move_channel(Channel& channel, const Surroundings& surroundings, Sample until) {
    channel.position = until;
    Sample sample = first_in_flight(channel, surroundings);
    for (s16& value : channel.in_flight) {
        value = surroundings.track[sample++];
    }
}

void restore_track(const Channel& channel, const Surroundings& surroundings) {
    Sample sample = first_in_flight(channel, surroundings);
    for (const s16 value : channel.in_flight) {
        surroundings.track[sample++] = value;
    }
}

}  // namespace scarab::ym2612

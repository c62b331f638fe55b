// One of the six channels. They share nothing but clocks, so each catches up by itself, and only
// when it is written or its sound is wanted.
#pragma once

#include <array>

#include "ym2612/lfo.hpp"
#include "ym2612/operator.hpp"
#include "ym2612/track.hpp"
#include "ym2612/wiring.hpp"

namespace scarab::ym2612 {

// The latest 14-bit output of each operator. Those of the first two modulate later samples.
struct OperatorOutputs {
    std::array<s16, operator_count> latest{};
    s16 first_before = 0;

    bool operator==(const OperatorOutputs&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("latest", self.latest);
        visit("first_before", self.first_before);
    }
};

// Carriers are cut to 9 bits, and their sum saturates after each.
inline constexpr int carrier_shift = 5;
inline constexpr s16 lowest_level = -256;
inline constexpr s16 highest_level = 255;

struct Channel {
    std::array<Operator, operator_count> operators{};
    Frequency frequency;
    u8 algorithm = 0;
    u8 feedback = 0;
    bool left = true;
    bool right = true;
    bool keyed_by_timer = false;  // channel 3 in CSM mode
    OperatorOutputs outputs;
    Sample position = 0;             // the next sample to compute
    std::array<s16, 4> in_flight{};  // the last ones computed, which may not have reached the pins

    // Operator 1 is modulated by the sum of its last two outputs, shifted right by this.
    [[nodiscard]] u32 feedback_shift() const { return 10 - feedback; }

    bool operator==(const Channel&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("operators", self.operators);
        visit("frequency", self.frequency);
        visit("algorithm", self.algorithm, Bits{3});
        visit("feedback", self.feedback, Bits{3});
        visit("left", self.left);
        visit("right", self.right);
        visit("keyed_by_timer", self.keyed_by_timer);
        visit("outputs", self.outputs);
        visit("position", self.position, any_sample);
        visit("in_flight", self.in_flight, Between{lowest_level, highest_level});
    }
};

// What a channel needs from the rest of the chip.
struct Surroundings {
    const Lfo& lfo;
    Sample reset_sample;
    Track& track;
    Sample delay;  // from computing a sample to its place in the track
};

// Computes one sample by any wiring. In a CSM pulse, timer A holds all four keys down.
void run_one_sample(Channel& channel, const Surroundings& surroundings, Wiring wiring,
                    bool csm_pulse);

// Moves the channel on to `until`, once the track has its samples before that.
void move_channel(Channel& channel, const Surroundings& surroundings, Sample until);

// Puts the samples in flight into a track that lacks them.
void restore_track(const Channel& channel, const Surroundings& surroundings);

}  // namespace scarab::ym2612

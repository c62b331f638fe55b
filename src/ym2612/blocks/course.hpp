// What `step_envelope` amounts to over many samples in which nothing is written.
#pragma once

#include <algorithm>
#include <bit>

#include "ym2612/envelope.hpp"
#include "ym2612/sine.hpp"

namespace scarab::ym2612 {

enum class Course : u8 {
    Turning,  // the coming sample may change more than the level
    Flat,
    Swelling,  // an attack, until the level is 0
    Fading,    // until `end_of_fade`
};

[[nodiscard]] constexpr Course course_of(const Operator& op) {
    using namespace detail;
    const Envelope& envelope = op.envelope;
    if (op.key != op.next_key || op.key != envelope.keyed ||
        (!op.key && envelope.stage != Stage::Release) || ssg_repeats(op) ||
        ssg_flipped(op) != envelope.flipped) {
        return Course::Turning;
    }
    if (envelope.stage == Stage::Attack) {
        const u32 rate = scaled_rate(op, Stage::Attack);
        const bool stuck = rate == 0 || rate >= instant_attack_rate;
        return envelope.level == 0 ? Course::Turning : stuck ? Course::Flat : Course::Swelling;
    }
    if (envelope.stage == Stage::Decay && at_sustain_level(op.registers, envelope.level)) {
        return Course::Turning;
    }
    if (envelope.level >= run_out_level(op.registers)) {
        const bool off = envelope.stage == Stage::Release && envelope.level == max_attenuation;
        return off || (op.key && ssg_holds_loud(op.registers)) ? Course::Flat : Course::Turning;
    }
    return op.registers.rate(envelope.stage) == 0 ? Course::Flat : Course::Fading;
}

// The next level from which the course may be another.
[[nodiscard]] constexpr u32 end_of_fade(const Operator& op) {
    const u32 run_out = detail::run_out_level(op.registers);
    const u32 sustain = op.registers.sustain_level();
    const bool nears_sustain = op.envelope.stage == Stage::Decay && op.envelope.level < sustain;
    return nears_sustain ? std::min(sustain, run_out) : run_out;
}

// Whether the operator gives nothing but zeros until it is next written.
[[nodiscard]] constexpr bool stays_inaudible(const Operator& op) {
    const Envelope& envelope = op.envelope;
    const bool pressed = (op.key && !envelope.keyed) || (op.next_key && !op.key);
    const bool may_swell =
        pressed || envelope.stage == Stage::Attack || (op.registers.ssg() && envelope.keyed);
    return op.total_level() + (may_swell ? 0 : envelope.level) >= inaudible;
}

// The sum of `step_size` from counter 1 on. A rate's steps are a main series, and for each of the
// rate's low bits another that is a half or a quarter as dense.
class StepSum {
public:
    constexpr explicit StepSum(u32 rate) {
        bool has_halves = bit<1>(rate);
        bool has_quarters = bit<0>(rate);
        if (rate >= detail::first_fast_rate) {
            const u32 doublings = (rate - detail::first_fast_rate) / 4;
            step_ = 1 << doublings;
            quarters_lead_ = has_halves ? 6 : 0;
            has_halves = has_halves && doublings < 3;
            has_quarters = has_quarters && doublings < 3;
        } else {
            shift_ = std::countr_zero(2 * detail::counter_stride(rate));
            halves_lead_ = 2;
            quarters_lead_ = 4;
        }
        halves_mask_ = has_halves ? 0xFFFF : 0;
        quarters_mask_ = has_quarters ? 0xFFFF : 0;
    }

    [[nodiscard]] constexpr u32 step() const { return step_; }

    // Replaces a counter, or a vector of them, by the number of steps up to and including it.
    constexpr void count_steps(auto& counter) const {
        counter = (counter + counter) >> shift_;
        counter = ((counter + 1) >> 1) + ((counter + halves_lead_) >> 2 & halves_mask_) +
                  ((counter + quarters_lead_) >> 3 & quarters_mask_);
    }

private:
    u16 step_ = 1;
    u16 shift_ = 0;
    u16 halves_lead_ = 0;
    u16 quarters_lead_ = 0;
    u16 halves_mask_ = 0;
    u16 quarters_mask_ = 0;
};

}  // namespace scarab::ym2612

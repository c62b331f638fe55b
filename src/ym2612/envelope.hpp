// The envelope generator. `step_envelope` is what the chip does in each sample.
#pragma once

#include <algorithm>
#include <array>

#include "ym2612/operator.hpp"
#include "ym2612/timing.hpp"

namespace scarab::ym2612 {

// Envelopes move in every third sample, as a 12-bit counter that skips zero allows.
struct EnvelopeClock {
    static constexpr u32 samples_per_count = 3;
    static constexpr u32 wrap = 4096;
    static constexpr u32 period = samples_per_count * (wrap - 1);

    u32 position = 0;  // in samples, from where the counter is 1

    // The counter first reaches 1 four samples after a reset.
    [[nodiscard]] static constexpr EnvelopeClock at(Sample since_reset) {
        return {static_cast<u32>(static_cast<u64>(since_reset + period - 4) % period)};
    }

    // `samples` does not reach past the end of the period.
    [[nodiscard]] constexpr EnvelopeClock after(u32 samples) const { return {position + samples}; }

    [[nodiscard]] constexpr bool ticks() const { return position % samples_per_count == 0; }

    // The counter at this tick, or at the next.
    [[nodiscard]] constexpr u32 counter() const {
        return (position + samples_per_count - 1) / samples_per_count + 1;
    }

    [[nodiscard]] constexpr u32 samples_until(u32 count) const {
        return (count - 1) * samples_per_count - position;
    }
};

namespace detail {

inline constexpr u32 ssg_end_level = 0x200;
inline constexpr u32 first_fast_rate = 48;  // moves at every tick
inline constexpr u32 instant_attack_rate = 62;

// From 0, which stands still, to 63.
[[nodiscard]] constexpr u32 scaled_rate(const Operator& op, Stage stage) {
    const u32 rate = op.registers.rate(stage);
    const u32 scaling = op.frequency.key_code() >> (3 - op.registers.key_scale());
    return rate == 0 ? 0 : std::min(2 * rate + scaling, 63U);
}

// A slow rate moves only when the counter is a multiple of this.
[[nodiscard]] constexpr u32 counter_stride(u32 rate) {
    return 0x800U >> (rate / 4);
}

// How far a tick moves the level: 0, 1, 2, 4 or 8.
[[nodiscard]] constexpr u32 step_size(u32 rate, u32 counter) {
    if (rate >= first_fast_rate) {
        // The rate's low bits pick the ticks, out of four, that take a double step.
        constexpr std::array<u8, 4> doubled{0b0000, 0b0001, 0b0101, 0b0111};
        const u32 extra = doubled[rate % 4] >> (counter % 4) & 1;
        return 1U << std::min((rate - first_fast_rate) / 4 + extra, 3U);
    }
    // Every odd multiple of the stride moves; the rate's low bits add a half and a quarter more.
    const u32 stride = counter_stride(rate);
    const u32 moving = stride | (bit<1>(rate) ? stride * 2 : 0) | (bit<0>(rate) ? stride * 4 : 0);
    const u32 lowest_set_bit = counter & (0U - counter);
    return rate != 0 && (lowest_set_bit & moving) != 0 ? 1 : 0;
}

[[nodiscard]] constexpr bool ssg_at_end(const Operator& op) {
    return op.registers.ssg() && op.envelope.level >= ssg_end_level;
}

// `Envelope::flipped` as this sample leaves it.
[[nodiscard]] constexpr bool ssg_flipped(const Operator& op) {
    if (!op.registers.ssg() || !op.envelope.keyed) {
        return false;
    }
    if (ssg_at_end(op) && op.registers.ssg_alternates()) {
        return op.registers.ssg_holds() || !op.envelope.flipped;
    }
    return op.envelope.flipped;
}

[[nodiscard]] constexpr bool ssg_repeats(const Operator& op) {
    return ssg_at_end(op) && op.envelope.keyed && !op.registers.ssg_holds();
}

// Shapes 3 and 5 end at full volume, and stay there while the key is down.
[[nodiscard]] constexpr bool ssg_holds_loud(const OperatorRegisters& registers) {
    return registers.ssg() && registers.ssg_holds() &&
           registers.ssg_alternates() != registers.ssg_starts_inverted();
}

[[nodiscard]] constexpr u32 run_out_level(const OperatorRegisters& registers) {
    return registers.ssg() ? ssg_end_level : 0x3F0;
}

[[nodiscard]] constexpr u32 attack_step(u32 level, u32 step) {
    return ((level + 1) * step + 15) / 16;
}

// An equality: a decay that starts below the sustain level, or steps over it, goes on.
[[nodiscard]] constexpr bool at_sustain_level(const OperatorRegisters& registers, u32 level) {
    return (level & ~0xFU) == registers.sustain_level();
}

}  // namespace detail

[[nodiscard]] constexpr bool is_inverted(const Operator& op) {
    return op.registers.ssg() && op.envelope.keyed &&
           detail::ssg_flipped(op) != op.registers.ssg_starts_inverted();
}

// The attenuation that the envelope gives the coming sample.
[[nodiscard]] constexpr u32 envelope_output(const Operator& op) {
    const u32 level = op.envelope.level;
    return is_inverted(op) ? (detail::ssg_end_level - level) & max_attenuation : level;
}

// Ends a sample. Returns whether the phase starts again from zero.
constexpr bool step_envelope(Operator& op, EnvelopeClock clock, bool csm_pulse) {
    using namespace detail;
    const OperatorRegisters& registers = op.registers;
    const Envelope before = op.envelope;
    const bool key = op.key || csm_pulse;
    const bool pressed = key && !before.keyed;
    const bool triggered = pressed || ssg_repeats(op);
    const bool at_rest = !before.keyed && before.level == max_attenuation;
    const bool ssg_restarts_phase =
        ssg_at_end(op) && !registers.ssg_alternates() && !registers.ssg_holds() && !at_rest;

    // A release starts from what was heard, even if SSG-EG had that upside down.
    const u32 level = before.keyed && !key ? envelope_output(op) : before.level;
    const bool run_out = level >= run_out_level(registers);
    const u32 rate = scaled_rate(op, triggered ? Stage::Attack : before.stage);
    const u32 step = clock.ticks() ? step_size(rate, clock.counter()) : 0;

    Stage stage = before.stage;
    u32 next = level;
    u32 change = 0;
    if (stage == Stage::Attack) {
        if (level == 0) {
            stage = Stage::Decay;
        } else if (key && rate < instant_attack_rate) {
            change = -attack_step(level, step);
        }
    } else if (stage == Stage::Decay && at_sustain_level(registers, level)) {
        stage = Stage::Sustain;
    } else if (!triggered && !run_out) {
        change = registers.ssg() ? 4 * step : step;
    }

    if (triggered) {
        stage = Stage::Attack;
        next = rate >= instant_attack_rate ? 0 : next;
    } else if (!key) {
        stage = Stage::Release;
    }
    if (csm_pulse) {
        next |= registers.total_level();
    }
    if (run_out && !triggered && before.stage != Stage::Attack &&
        !(key && ssg_holds_loud(registers))) {
        stage = Stage::Release;
        next = max_attenuation;
    }

    op.envelope = {static_cast<u16>((next + change) & max_attenuation), stage, key,
                   ssg_flipped(op)};
    op.key = op.next_key;
    return pressed || ssg_restarts_phase;
}

}  // namespace scarab::ym2612

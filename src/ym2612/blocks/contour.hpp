// An operator's phase and attenuation depend on no output, so they are worked out for a whole block
// ahead of the sines: in closed form between the few samples in which its envelope turns.
#pragma once

#include <algorithm>

#include "ym2612/blocks/block.hpp"
#include "ym2612/blocks/course.hpp"
#include "ym2612/phase.hpp"

namespace scarab::ym2612 {

struct Contour {
    Row<u16> phases;    // 10 bits
    Row<u16> dampings;  // attenuations as logarithms
};

// Moves an operator to the end of a block, and lists its samples from `first_listed` on.
class ContourWalk {
public:
    ContourWalk(Operator& op, const Block& block, Contour& contour, u32 first_listed)
        : op_{op}, block_{block}, contour_{contour}, first_listed_{first_listed} {}

    void run(u32 from) {
        done_ = from;
        phase_done_ = from;
        while (done_ < block_.length) {
            switch (course_of(op_)) {
                case Course::Turning: turn(); break;
                case Course::Flat: hold(block_.length); break;
                case Course::Swelling: swell(); break;
                case Course::Fading: fade(); break;
            }
        }
        run_phase(block_.length);
        if (op_.has_tremolo()) {
            add_tremolo();
        }
    }

private:
    // How many times the envelope clock ticks before each sample, if it does in the first.
    static constexpr Row<u16> ticks_before{
        [](u32 sample) { return static_cast<u16>(EnvelopeClock{sample}.counter() - 1); }};

    [[nodiscard]] u32 damping() const {
        return (envelope_output(op_) + op_.total_level()) * logarithm_per_attenuation;
    }

    void hold(u32 until) {
        contour_.dampings.fill(std::max(done_, first_listed_), until, damping());
        done_ = until;
    }

    void turn() {
        const EnvelopeClock clock = block_.clock.after(done_);
        hold(done_ + 1);
        if (step_envelope(op_, clock, false)) {
            run_phase(done_);
            op_.phase = 0;
        }
    }

    // An attack's steps depend on its level, so it goes from one to the next.
    void swell() {
        const u32 rate = detail::scaled_rate(op_, Stage::Attack);
        const u32 stride = rate < detail::first_fast_rate ? detail::counter_stride(rate) : 1;
        u32 counter = (block_.clock.after(done_).counter() + stride - 1) & ~(stride - 1);
        for (u16& level = op_.envelope.level; level != 0; counter += stride) {
            // A sample is heard before its envelope moves.
            const u32 end = block_.clock.samples_until(counter) + 1;
            hold(std::min(end, block_.length));
            if (end > block_.length) {
                return;
            }
            level -= detail::attack_step(level, detail::step_size(rate, counter));
        }
    }

    void fade() {
        const StepSum sum{detail::scaled_rate(op_, op_.envelope.stage)};
        const u32 step = op_.registers.ssg() ? 4 * sum.step() : sum.step();
        const auto steps_before = [&](u32 sample) {
            u32 count = block_.clock.after(sample).counter() - 1;
            sum.count_steps(count);
            return count;
        };
        const u32 past_steps = steps_before(done_);
        const auto level_at = [&](u32 sample) {
            return op_.envelope.level + (steps_before(sample) - past_steps) * step;
        };

        u32 end = block_.length;
        if (const u32 limit = end_of_fade(op_); level_at(end) >= limit) {
            for (u32 short_of_it = done_; short_of_it + 1 < end;) {
                const u32 middle = (short_of_it + end) / 2;
                (level_at(middle) < limit ? short_of_it : end) = middle;
            }
        }

        const u32 level = level_at(end);
        if (level == op_.envelope.level) {
            hold(end);
            return;
        }
        const u32 slope = (is_inverted(op_) ? -step : step) * logarithm_per_attenuation;
        list_fade(end, sum, damping() - past_steps * slope, slope);
        op_.envelope.level = level;
        done_ = end;
    }

    void list_fade(u32 until, StepSum sum, u16 origin, u16 slope) {
        const u16 whole_counts = block_.clock.position / EnvelopeClock::samples_per_count;
        const u32 rest = block_.clock.position % EnvelopeClock::samples_per_count;
        Row<u16>& dampings = contour_.dampings;
        for (s64 i = std::max(done_, first_listed_); i < until; i += lane_count) {
            Lanes count = *lanes_at(ticks_before[i + rest]) + whole_counts;
            sum.count_steps(count);
            *lanes_at(dampings[i]) = origin + count * slope;
        }
    }

    void add_tremolo() {
        const int shift = tremolo_shifts[op_.tremolo_depth];
        const Row<u16>& tremolo = block_.tremolo;
        Row<u16>& dampings = contour_.dampings;
        for (s64 i = first_listed_, until = block_.length; i < until; i += lane_count) {
            *lanes_at(dampings[i]) +=
                (*lanes_at(tremolo[i]) >> shift) * u16{logarithm_per_attenuation};
        }
    }

    void run_phase(u32 until) {
        if (op_.vibrato_depth == 0) {
            run_phase(until, phase_increment(op_, 0));
            return;
        }
        while (phase_done_ < until) {
            while (block_.bends[bend_].until <= phase_done_) {
                ++bend_;
            }
            const Block::Bend& bend = block_.bends[bend_];
            run_phase(std::min(until, bend.until), phase_increment(op_, bend.lfo_step));
        }
    }

    void run_phase(u32 until, u32 increment) {
        if (const u32 from = std::max(phase_done_, first_listed_); from < until) {
            list_phases(from, until, op_.phase + (from - phase_done_) * increment, increment);
        }
        op_.phase = bits<19, 0>(op_.phase + (until - phase_done_) * increment);
        phase_done_ = until;
    }

    // Sixteen samples on, the low four bits of a phase are the same, so a lane needs only the rest.
    void list_phases(u32 from, u32 until, u32 phase, u32 increment) {
        const Lanes index{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
        const Lanes low = static_cast<u16>(phase % 16) + index * static_cast<u16>(increment % 16);
        Lanes high =
            static_cast<u16>(phase / 16) + index * static_cast<u16>(increment / 16) + (low >> 4);
        Row<u16>& phases = contour_.phases;
        for (s64 i = from; i < until; i += lane_count) {
            *lanes_at(phases[i]) = high >> 6;
            high += static_cast<u16>(increment);
        }
    }

    Operator& op_;
    const Block& block_;
    Contour& contour_;
    const u32 first_listed_;

    // In samples from the start of the block.
    u32 done_ = 0;
    u32 phase_done_ = 0;
    u32 bend_ = 0;
};

}  // namespace scarab::ym2612

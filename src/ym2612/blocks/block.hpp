// A stretch of samples in which no register changes, with the clocks that all operators share.
#pragma once

#include <algorithm>

#include "ym2612/blocks/row.hpp"
#include "ym2612/envelope.hpp"
#include "ym2612/lfo.hpp"

namespace scarab::ym2612 {

struct Block {
    // Vibrato moves on every fourth step of the LFO.
    static constexpr u32 steps_per_bend = 4;
    static constexpr u32 shortest_lfo_step = 5;

    struct Bend {
        u32 lfo_step;
        u32 until;
    };

    Sample start = 0;
    u32 length = 0;
    EnvelopeClock clock;  // does not wrap within the block
    // Only after `follow`.
    Row<u16> tremolo;
    std::array<Bend, longest_block / (steps_per_bend * shortest_lfo_step) + 3> bends{};

    // May end before `until`.
    void place(Sample from, Sample until, Sample reset_sample) {
        start = from;
        clock = EnvelopeClock::at(from - reset_sample);
        length = std::min<Sample>(until - from,
                                  std::min(longest_block, EnvelopeClock::period - clock.position));
    }

    void follow(const Lfo& lfo) {
        Bend* bend = bends.data();
        for (u32 done = 0; done < length;) {
            const Lfo::Position position = lfo.at(start + done);
            const u32 end = std::min<Sample>(position.until - start, length);
            tremolo.fill(done, end, deepest_tremolo(position.step));
            bend += done != 0 && position.step % steps_per_bend == 0 ? 1 : 0;
            *bend = {position.step, end};
            done = end;
        }
    }
};

}  // namespace scarab::ym2612

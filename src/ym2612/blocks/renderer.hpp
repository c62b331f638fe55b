// Does what `run_one_sample` does, but an operator at a time over a block of samples, so that the
// samples lie side by side in vectors. Only feedback ties a sample to the one before it, and the
// channels that have it go through those samples together.
#pragma once

#include <array>
#include <span>

#include "ym2612/blocks/contour.hpp"
#include "ym2612/channel.hpp"

namespace scarab::ym2612 {

// A channel that is to catch up.
struct Part {
    Channel* channel = nullptr;
    Track* track = nullptr;
    Sample delay = 0;
    bool heard = false;  // if not, only the last few samples reach the track
};

class BlockRenderer {
public:
    // Only where `has_avx2()`.
    void use_avx2(bool on) { avx2_ = on; }

    // Computes the samples before `until`, in none of which timer A presses a key.
    void run(std::span<const Part> parts, const Lfo& lfo, Sample reset_sample, Sample until);

private:
    // A part within one block.
    struct Voice {
        const Part* part;
        u32 from;
        u8 audible;  // a set of operators
        bool feeds_back;
    };

    struct FirstOperator {
        Contour contour;
        Row<s16> outputs;
        u32 feedback_shift = 0;
    };

    using Sources = std::array<const s16*, 3>;

    void run_block(std::span<const Part> parts, const Lfo& lfo, Sample reset_sample);
    void feed_back(std::span<const Voice> voices);
    template <std::size_t count>
    void feed_back_together(u32 from, u32 until);
    void render_voice(const Voice& voice, FirstOperator& first);
    void render_operator(const Voice& voice, unsigned op, u32 first_needed, Sources sources,
                         Row<s16>& outputs);
    void sum_carriers(u32 from, u8 carriers, const std::array<Row<s16>*, operator_count>& outputs);

    bool avx2_ = false;
    Block block_;
    std::array<FirstOperator, channel_count> firsts_;
    Contour contour_;
    std::array<Row<s16>, operator_count - 1> later_outputs_;
    Row<s16> sums_;
};

}  // namespace scarab::ym2612

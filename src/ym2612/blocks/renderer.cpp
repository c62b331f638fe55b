#include "ym2612/blocks/renderer.hpp"

#include <algorithm>

#include "base/avx2.hpp"
#include "ym2612/sine.hpp"

namespace scarab::ym2612 {

namespace {

// The samples that a channel always computes in full: those in flight, one more that a test read
// may want, and the earlier ones that modulate them.
constexpr u32 tail_length = 8;

// Below this many, single look-ups finish sooner than a vector does.
constexpr u32 fewest_vector_sines = 12;

constexpr Row<s16> no_source;

bool uses_lfo(const Operator& op) {
    return op.vibrato_depth != 0 || op.has_tremolo();
}

u8 audible_operators(const Channel& channel) {
    u8 audible = 0;
    for (unsigned op = 0; op < operator_count; ++op) {
        audible |= stays_inaudible(channel.operators[op]) ? 0 : 1 << op;
    }
    return audible;
}

// Those that reach the channel's output through audible ones.
u8 contributing_operators(Wiring wiring, u8 audible) {
    u8 set = wiring.carriers & audible;
    set |= (set & op4) != 0 ? wiring.into_4 & audible : 0;
    set |= (set & op3) != 0 ? wiring.into_3 & audible : 0;
    set |= (set & op2) != 0 ? wiring.into_2 & audible : 0;
    return set;
}

void cut_carrier(const Row<s16>& carrier, u32 from, u32 until, Row<s16>& sums) {
    for (s64 i = from; i < until; i += lane_count) {
        *lanes_at(sums[i]) = *lanes_at(carrier[i]) >> carrier_shift;
    }
}

// A plain loop, as only that gives a vector's minimum and maximum on every processor.
void add_carrier(const Row<s16>& carrier, u32 from, u32 until, Row<s16>& sums) {
    const s16* const outputs = &carrier[from];
    s16* const levels = &sums[from];
    const std::size_t count = (until - from + lane_count - 1) & ~(lane_count - 1);
    for (std::size_t i = 0; i < count; ++i) {
        const auto sum = static_cast<s16>(levels[i] + (outputs[i] >> carrier_shift));
        levels[i] = std::min(std::max(sum, lowest_level), highest_level);
    }
}

}  // namespace

void BlockRenderer::run(std::span<const Part> parts, const Lfo& lfo, Sample reset_sample,
                        Sample until) {
    Sample from = until;
    for (const Part& part : parts) {
        from = std::min(from, part.channel->position);
    }
    for (; from < until; from += block_.length) {
        block_.place(from, until, reset_sample);
        run_vectorised(avx2_, [&] { run_block(parts, lfo, reset_sample); });
    }
}

void BlockRenderer::run_block(std::span<const Part> parts, const Lfo& lfo, Sample reset_sample) {
    // Those with feedback come first, the earliest in front.
    const auto rank = [](const Voice& voice) {
        return voice.feeds_back ? voice.from : longest_block;
    };
    const Sample end = block_.start + block_.length;
    std::array<Voice, channel_count> voices;
    std::size_t count = 0;
    std::size_t feeding = 0;
    bool lfo_used = false;
    for (const Part& part : parts) {
        const Channel& channel = *part.channel;
        if (channel.position >= end) {
            continue;
        }
        const u8 audible = audible_operators(channel);
        const Voice voice{&part, static_cast<u32>(channel.position - block_.start), audible,
                          channel.feedback != 0 && (audible & op1) != 0};
        std::size_t place = count++;
        for (; place > 0 && rank(voices[place - 1]) > rank(voice); --place) {
            voices[place] = voices[place - 1];
        }
        voices[place] = voice;
        feeding += voice.feeds_back ? 1 : 0;
        lfo_used = lfo_used || std::ranges::any_of(channel.operators, uses_lfo);
    }
    if (lfo_used) {
        block_.follow(lfo);
    }

    feed_back(std::span{voices}.first(feeding));
    for (std::size_t i = 0; i < count; ++i) {
        const Part& part = *voices[i].part;
        render_voice(voices[i], firsts_[std::min(i, feeding)]);
        move_channel(*part.channel, {lfo, reset_sample, *part.track, part.delay}, end);
    }
}

// Each sample waits for two look-ups of the one before, which leaves time for five more channels.
template <std::size_t count>
[[gnu::noinline]] void BlockRenderer::feed_back_together(u32 from, u32 until) {
    std::array<s32, count> latest{};
    for (std::size_t lane = 0; lane < count; ++lane) {
        latest[lane] = firsts_[lane].outputs[s64{from} - 1];
    }
    for (s64 i = from; i < until; ++i) {
#pragma GCC unroll 6
        for (std::size_t lane = 0; lane < count; ++lane) {
            FirstOperator& first = firsts_[lane];
            const s32 feedback = (latest[lane] + first.outputs[i - 2]) >> first.feedback_shift;
            latest[lane] =
                sine_tables.at(first.contour.phases[i] + feedback, first.contour.dampings[i]);
            first.outputs[i] = static_cast<s16>(latest[lane]);
        }
    }
}

void BlockRenderer::feed_back(std::span<const Voice> voices) {
    for (std::size_t lane = 0; lane < voices.size(); ++lane) {
        Channel& channel = *voices[lane].part->channel;
        const u32 from = voices[lane].from;
        FirstOperator& first = firsts_[lane];
        ContourWalk{channel.operators[0], block_, first.contour, from}.run(from);
        first.outputs[s64{from} - 2] = channel.outputs.first_before;
        first.outputs[s64{from} - 1] = channel.outputs.latest[0];
        first.feedback_shift = channel.feedback_shift();
    }

    static constexpr std::array loops{
        &BlockRenderer::feed_back_together<1>, &BlockRenderer::feed_back_together<2>,
        &BlockRenderer::feed_back_together<3>, &BlockRenderer::feed_back_together<4>,
        &BlockRenderer::feed_back_together<5>, &BlockRenderer::feed_back_together<6>};
    for (std::size_t lane = 0; lane < voices.size(); ++lane) {
        const u32 next_joins = lane + 1 < voices.size() ? voices[lane + 1].from : block_.length;
        if (voices[lane].from < next_joins) {
            (this->*loops[lane])(voices[lane].from, next_joins);
        }
    }
}

void BlockRenderer::render_voice(const Voice& voice, FirstOperator& first) {
    const Part& part = *voice.part;
    Channel& channel = *part.channel;
    const Wiring wiring = algorithms[channel.algorithm];
    const std::array outputs{&first.outputs, &later_outputs_[0], &later_outputs_[1],
                             &later_outputs_[2]};
    const s64 from = voice.from;
    (*outputs[0])[from - 1] = channel.outputs.latest[0];
    (*outputs[1])[from - 1] = channel.outputs.latest[1];

    const u8 needed = part.heard ? contributing_operators(wiring, voice.audible) : 0;
    const u32 tail = std::max<s64>(from, s64{block_.length} - tail_length);
    const std::array<u8, operator_count> inputs{0, wiring.into_2, wiring.into_3, wiring.into_4};
    for (unsigned op = voice.feeds_back ? 1 : 0; op < operator_count; ++op) {
        const auto source = [&](unsigned index, s64 lag) {
            return bit<0>(inputs[op] >> index) ? &(*outputs[index])[-lag] : &no_source[0];
        };
        // The zeros of an inaudible operator may be an input to a needed one.
        const bool whole = bit<0>(voice.audible >> op) ? bit<0>(needed >> op) : needed != 0;
        render_operator(voice, op, whole ? voice.from : tail,
                        {source(0, op == 2 ? 1 : 0), source(1, 1), source(2, 0)}, *outputs[op]);
    }

    const s64 last = s64{block_.length} - 1;
    for (unsigned op = 0; op < operator_count; ++op) {
        channel.outputs.latest[op] = (*outputs[op])[last];
    }
    channel.outputs.first_before = first.outputs[last - 1];

    const u32 first_summed = part.heard ? voice.from : tail;
    sum_carriers(first_summed, wiring.carriers & voice.audible, outputs);
    part.track->write(block_.start + first_summed + part.delay,
                      {&sums_[first_summed], block_.length - first_summed});
}

void BlockRenderer::render_operator(const Voice& voice, unsigned op, u32 first_needed,
                                    Sources sources, Row<s16>& outputs) {
    const u32 until = block_.length;
    const bool audible = bit<0>(voice.audible >> op);
    ContourWalk{voice.part->channel->operators[op], block_, contour_,
                audible ? first_needed : until}
        .run(voice.from);
    if (!audible) {
        outputs.fill(first_needed, until, 0);
        return;
    }
    if (std::ranges::any_of(sources, [](const s16* source) { return source != &no_source[0]; })) {
        const auto [a, b, c] = sources;
        for (s64 i = first_needed; i < until; i += lane_count) {
            const Lanes sum =
                Lanes(*lanes_at(a[i])) + Lanes(*lanes_at(b[i])) + Lanes(*lanes_at(c[i]));
            RowLanes* const phases = lanes_at(contour_.phases[i]);
            *phases = (*phases + (sum >> 1)) & u16{phase_count - 1};
        }
    }
    const u32 count = until - first_needed;
    (avx2_ && count >= fewest_vector_sines ? list_sines_with_avx2 : list_sines)(
        &contour_.phases[first_needed], &contour_.dampings[first_needed], &outputs[first_needed],
        count);
}

void BlockRenderer::sum_carriers(u32 from, u8 carriers,
                                 const std::array<Row<s16>*, operator_count>& outputs) {
    const u32 until = block_.length;
    bool is_first = true;
    for (const unsigned op : operator_order) {
        if (bit<0>(carriers >> op)) {
            is_first ? cut_carrier(*outputs[op], from, until, sums_)
                     : add_carrier(*outputs[op], from, until, sums_);
            is_first = false;
        }
    }
    if (is_first) {
        sums_.fill(from, until, 0);
    }
}

}  // namespace scarab::ym2612

#include "ym2612/output.hpp"

#include <algorithm>
#include <utility>

#include "base/avx2.hpp"

namespace scarab::ym2612 {

namespace {

constexpr std::array<s16, Track::length> silence{};

// A channel on its way to the pins, with masks so that the loop vectorises.
struct Feed {
    const s16* levels;
    s16 to_left;
    s16 to_right;
};

// The YM2612 leaks a channel's sign for the whole of its turn, even on a side that is off, and its
// negative levels are one higher. That opens a step around zero, which makes quiet notes louder.
void add_feeds(Model model, std::array<Feed, channel_count> feeds, s16* __restrict left,
               s16* __restrict right, std::size_t count) {
    const s16 has_step = model == Model::Ym2612 ? -1 : 0;
    constexpr s16 leak = Output::turn_length;
    for (std::size_t i = 0; i < count; ++i) {
        s16 on_left = left[i];
        s16 on_right = right[i];
        s16 negatives = 0;
#pragma GCC unroll 6
        for (const Feed& feed : feeds) {
            const auto sign = static_cast<s16>(feed.levels[i] >> 15 & has_step);
            const auto level = static_cast<s16>(feed.levels[i] - sign);
            on_left += level & feed.to_left;
            on_right += level & feed.to_right;
            negatives -= sign;
        }
        const auto leaks = static_cast<s16>(leak * (s16{channel_count} - 2 * negatives) & has_step);
        left[i] = static_cast<s16>(on_left + leaks);
        right[i] = static_cast<s16>(on_right + leaks);
    }
}

// One side in the DAC's loud mode, in which it has every cycle of the channels that are on.
constexpr s32 loud_side(Model model, s32 channels_on, s32 level) {
    constexpr s32 cycles = Output::turn_length;
    constexpr s32 channels = channel_count;
    if (model == Model::Ym3438) {
        return cycles * channels_on * level / (cycles - 1);
    }
    return cycles * (channels_on * level + (level >= 0 ? channels : channels_on - channels));
}

}  // namespace

void Output::mix(const State& state, Sample until) {
    if (!mixing_) {
        position_ = std::max(position_, until);
        dac_position_ = std::max(dac_position_, until);
        return;
    }
    hold_dac(state.dac.level, until);
    while (position_ < until) {
        run_vectorised(avx2_, [&] { mix_piece(state, until); });
    }
}

void Output::mix_piece(const State& state, Sample until) {
    const std::span<s16> left = left_.piece(position_, until);
    const std::span<s16> right = right_.piece(position_, until);
    if (state.dac.loud) {
        add_loud_dac(state, left, right);
    } else {
        add_channels(state, left, right);
    }

    samples_.resize(samples_.size() + left.size());
    StereoSample* const finished = std::span{samples_}.last(left.size()).data();
    for (std::size_t i = 0; i < left.size(); ++i) {
        finished[i] = {std::exchange(left[i], 0), std::exchange(right[i], 0)};
    }
    position_ += std::ssize(left);
}

void Output::add_channels(const State& state, std::span<s16> left, std::span<s16> right) {
    const auto mask = [](bool on) { return static_cast<s16>(on ? -1 : 0); };
    std::array<Feed, channel_count> feeds;
    for (unsigned index = 0; index < channel_count; ++index) {
        const Channel& channel = state.channels[index];
        const bool is_dac = state.dac.enabled && index == dac_channel;
        const s16* const levels = muted_[is_dac ? channel_count : index]
                                      ? silence.data()
                                      : &(is_dac ? dac_track_ : tracks_[index])[position_];
        feeds[index] = {levels, mask(channel.left), mask(channel.right)};
    }
    add_feeds(state.model, feeds, left.data(), right.data(), left.size());
}

void Output::add_loud_dac(const State& state, std::span<s16> left, std::span<s16> right) {
    const s16* const levels = muted_[channel_count] ? silence.data() : &dac_track_[position_];
    const auto on_left = static_cast<s32>(std::ranges::count(state.channels, true, &Channel::left));
    const auto on_right =
        static_cast<s32>(std::ranges::count(state.channels, true, &Channel::right));
    for (std::size_t i = 0; i < left.size(); ++i) {
        left[i] += loud_side(state.model, on_left, levels[i]);
        right[i] += loud_side(state.model, on_right, levels[i]);
    }
}

void Output::restart(Sample position) {
    position_ = position;
    dac_position_ = position;
    left_ = {};
    right_ = {};
    samples_.clear();
}

}  // namespace scarab::ym2612

#include "ym2612/output.hpp"

#include <algorithm>
#include <utility>

#include "base/avx2.hpp"

namespace scarab::ym2612 {

namespace {

constexpr std::array<s16, Track::length> silence{};

// What a channel adds to one side, as masks and sums so that the loop vectorises. The YM2612 leaks
// the channel's sign for the whole of its turn, even on a side that is off. That opens a step
// around zero, which makes quiet notes louder.
class Side {
public:
    Side(Model model, bool on) : mask_{static_cast<s16>(on ? -1 : 0)} {
        if (model == Model::Ym2612) {
            positive_offset_ = 4;
            step_ = on ? 7 : 8;
        }
    }

    [[nodiscard]] s16 operator()(s16 level) const {
        return static_cast<s16>((level & mask_) + positive_offset_ - ((level >> 15) & step_));
    }

private:
    s16 mask_;
    s16 positive_offset_ = 0;
    s16 step_ = 0;
};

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
    for (unsigned index = 0; index < channel_count; ++index) {
        const Channel& channel = state.channels[index];
        const bool is_dac = state.dac.enabled && index == dac_channel;
        const s16* const levels = muted_[is_dac ? channel_count : index]
                                      ? silence.data()
                                      : &(is_dac ? dac_track_ : tracks_[index])[position_];
        const Side to_left{state.model, channel.left};
        const Side to_right{state.model, channel.right};
        for (std::size_t i = 0; i < left.size(); ++i) {
            const s16 level = levels[i];
            left[i] += to_left(level);
            right[i] += to_right(level);
        }
    }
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

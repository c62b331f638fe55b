#include "ym2612/output.hpp"

#include <utility>

namespace scarab::ym2612 {

namespace {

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

constexpr Sample block_length = 256;
using Block = std::array<s16, block_length>;

}  // namespace

void Output::mix(const State& state, Sample until) {
    hold_dac(state.dac.level, until);
    while (position_ < until) {
        mix_block(state, std::min(until, position_ + block_length));
    }
}

void Output::mix_block(const State& state, Sample until) {
    const std::span<s16> leaks = leak_track_.piece(position_, until);
    const std::size_t count = leaks.size();
    Block left;
    Block right;
    for (std::size_t i = 0; i < count; ++i) {
        left[i] = right[i] = std::exchange(leaks[i], 0);
    }

    for (unsigned index = 0; index < channel_count; ++index) {
        const Channel& channel = state.channels[index];
        const bool is_dac = state.dac.enabled && index == dac_channel;
        const s16* const levels = &(is_dac ? dac_track_ : tracks_[index])[position_];
        const Side to_left{state.model, channel.left};
        const Side to_right{state.model, channel.right};
        for (std::size_t i = 0; i < count; ++i) {
            left[i] += to_left(levels[i]);
            right[i] += to_right(levels[i]);
        }
    }

    samples_.resize(samples_.size() + count);
    StereoSample* const finished = std::span{samples_}.last(count).data();
    for (std::size_t i = 0; i < count; ++i) {
        finished[i] = {left[i], right[i]};
    }
    position_ += static_cast<Sample>(count);
}

void Output::restart(Sample position) {
    position_ = position;
    dac_position_ = position;
    leak_track_ = {};
    samples_.clear();
}

}  // namespace scarab::ym2612

#include "ym2612/output.hpp"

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

void add_channel(std::span<const s16> levels, Side left, Side right, StereoSample* sums) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        sums[i].left += left(levels[i]);
        sums[i].right += right(levels[i]);
    }
}

}  // namespace

void Output::mix(const State& state, Sample until) {
    hold_dac(state.dac.level, until);
    while (position_ < until) {
        const std::size_t start = samples_.size();
        const std::size_t count = dac_track_.piece(position_, until).size();
        samples_.resize(start + count);
        for (unsigned index = 0; index < channel_count; ++index) {
            const Channel& channel = state.channels[index];
            const bool is_dac = state.dac.enabled && index == channel_count - 1;
            add_channel((is_dac ? dac_track_ : tracks_[index]).piece(position_, until),
                        {state.model, channel.left}, {state.model, channel.right},
                        &samples_[start]);
        }
        position_ += static_cast<Sample>(count);
    }
}

void Output::restart(Sample position) {
    position_ = position;
    dac_position_ = position;
    samples_.clear();
}

}  // namespace scarab::ym2612

#include "ym2612/lfo.hpp"

namespace scarab::ym2612 {

namespace {

constexpr std::array<u8, 8> samples_per_step{108, 77, 71, 67, 62, 44, 8, 5};

// The divider runs even while the step is held at zero.
Lfo::Position divider_position(const Lfo& lfo, Sample sample) {
    const Sample first_change = lfo.step_start + lfo.step_length + 1;
    if (sample < first_change) {
        return {lfo.step, first_change};
    }
    const Sample length = samples_per_step[lfo.rate];
    const Sample steps = (sample - first_change) / length + 1;
    return {bits<6, 0>(static_cast<u32>(lfo.step + steps)), first_change + steps * length};
}

}  // namespace

Lfo::Position Lfo::at(Sample sample) const {
    return enabled ? divider_position(*this, sample) : Position{0, last_sample};
}

void Lfo::write(Sample sample, u8 value) {
    const Position next = divider_position(*this, sample + 1);
    if (sample >= step_start + step_length) {
        step_start = next.until - 1 - samples_per_step[rate];
    }
    step = enabled && bit<3>(value) ? next.step : 0;
    enabled = bit<3>(value);
    rate = bits<2, 0>(value);

    // The divider is cleared once it has all the bits of the length set, not when it equals it.
    const u32 length = samples_per_step[rate];
    u32 divider = bits<6, 0>(static_cast<u32>(sample - step_start));
    while ((divider & length) != length) {
        ++divider;
    }
    step_length = divider;
}

}  // namespace scarab::ym2612

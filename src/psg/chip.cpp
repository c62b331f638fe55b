#include "psg/chip.hpp"

#include <algorithm>
#include <bit>

#include "base/avx2.hpp"

namespace scarab::psg {

namespace {

constexpr unsigned noise_channel = 3;

// Shorter periods are above 27 kHz: only their mean is heard, through which games play samples.
constexpr Steps shortest_audible_period = 5;

constexpr std::array<s16, 16> volumes = [] {
    constexpr double two_decibels_down = 0.7943282347242815;
    std::array<s16, 16> table{};
    double level = full_level;
    for (unsigned attenuation = 0; attenuation < muted; ++attenuation) {
        table[attenuation] = static_cast<s16>(level);
        level *= two_decibels_down;
    }
    return table;
}();

constexpr Steps steps_before(Ticks time) {
    return (time + ticks_per_step - 1) / ticks_per_step;
}

// Sega's chip runs period 0 as 1, where Texas Instruments' takes it as 1024.
constexpr Steps period_of(const Tone& tone) {
    return std::max<Steps>(tone.period, 1);
}

void run_divider(Divider& divider, Steps period, Steps steps) {
    Steps next_flip = divider.steps_left;
    if (next_flip < steps) {
        const Steps flips = (steps - next_flip + period - 1) / period;
        divider.high = divider.high != (flips % 2 != 0);
        next_flip += flips * period;
    }
    divider.steps_left = static_cast<u16>(next_flip - steps);
}

// White noise feeds back bits 0 and 3. The other kind only rotates: a pulse in every 16 shifts.
// Up to 13 shifts can be made at once, before a new bit reaches a tap.
constexpr unsigned most_shifts_at_once = 13;

constexpr u16 shifted(u32 shifter, bool white, unsigned count) {
    const u32 feedback = white ? shifter ^ (shifter >> 3) : shifter;
    return static_cast<u16>(shifter >> count | feedback << (16 - count));
}

}  // namespace

Chip::Chip(State& state) : state_{state} {
    restart_output(state.present);
}

// A byte with bit 7 set picks a register and writes its low four bits. Any other byte goes to the
// same register: to the high six bits of a period, or to the whole of a shorter register.
void Chip::write(Ticks now, u8 value) {
    run_to(now);
    if (bit<7>(value)) {
        state_.latch = bits<6, 4>(value);
    }
    const unsigned channel = state_.latch / 2;
    Noise& noise = state_.noise;
    if (bit<0>(state_.latch)) {
        (channel == noise_channel ? noise.attenuation : state_.tones[channel].attenuation) =
            bits<3, 0>(value);
    } else if (channel == noise_channel) {
        noise.white = bit<2>(value);
        noise.rate = bits<1, 0>(value);
        noise.shifter = Noise::seed;
    } else {
        u16& period = state_.tones[channel].period;
        period = bit<7>(value) ? (period & ~0xFU) | bits<3, 0>(value)
                               : bits<5, 0>(value) << 4 | bits<3, 0>(period);
    }
}

void Chip::run_to(Ticks now) {
    while (state_.present < now) {
        const Steps from = steps_before(state_.present);
        state_.present = std::min(now, state_.present + BandLimiter::longest_stretch);
        const Steps until = steps_before(state_.present);
        if (from < until) {
            run_vectorised(avx2_, [&] { run_channels(from, until); });
        }
        if (mixing_) {
            band_limiter_.finish(state_.present, samples_);
        }
    }
    const s64 dropped = std::min<s64>(unwanted_samples_, std::ssize(samples_));
    samples_.erase(samples_.begin(), samples_.begin() + dropped);
    unwanted_samples_ -= dropped;
}

void Chip::restart_output(Ticks start) {
    levels_ = {};
    band_limiter_.restart(state_.present);
    samples_.clear();
    unwanted_samples_ = start / ticks_per_fm_sample - state_.present / ticks_per_fm_sample;
}

s16 Chip::volume_of(unsigned channel, u8 attenuation) const {
    return mixing_ && !muted_[channel] ? volumes[attenuation] : s16{0};
}

void Chip::run_channels(Steps from, Steps until) {
    run_noise(from, until);  // first, while the third tone's divider is still at `from`
    for (unsigned channel = 0; channel < state_.tones.size(); ++channel) {
        run_tone(channel, from, until);
    }
}

void Chip::run_tone(unsigned channel, Steps from, Steps until) {
    Tone& tone = state_.tones[channel];
    const s16 volume = volume_of(channel, tone.attenuation);
    const Steps period = period_of(tone);
    Steps flip = from + tone.divider.steps_left;
    bool high = tone.divider.high;

    if (period < shortest_audible_period) {
        // A long half wave from an earlier period is still heard, until its last few steps.
        const Steps blur = std::max(from, flip - period);
        if (blur > from) {
            set_level(channel, from, high ? volume : 0);
        }
        if (blur < until) {
            set_level(channel, blur, static_cast<s16>(volume / 2));
        }
    } else {
        set_level(channel, from, high ? volume : 0);
        for (; volume != 0 && flip < until; flip += period) {
            high = !high;
            set_level(channel, flip, high ? volume : 0);
        }
    }
    run_divider(tone.divider, period, until - from);
}

// The shifter moves as its clock rises.
void Chip::run_noise(Steps from, Steps until) {
    Noise& noise = state_.noise;
    const s16 volume = volume_of(noise_channel, noise.attenuation);
    const bool follows_tone = noise.rate == Noise::rate_of_third_tone;
    const Divider& clock = follows_tone ? state_.tones[2].divider : noise.divider;
    const Steps period = follows_tone ? period_of(state_.tones[2]) : 16 << noise.rate;

    set_level(noise_channel, from, bit<0>(noise.shifter) ? volume : 0);
    Steps rise = from + clock.steps_left + (clock.high ? period : 0);
    Steps shifts = rise < until ? (until - rise - 1) / (2 * period) + 1 : 0;
    while (shifts > 0) {
        const auto count = static_cast<unsigned>(std::min<Steps>(shifts, most_shifts_at_once));
        // Bit n is set where shift n changes the output.
        u32 changes = volume == 0 ? 0 : (noise.shifter ^ noise.shifter >> 1) & ((1U << count) - 1);
        for (; changes != 0; changes &= changes - 1) {
            set_level(noise_channel, rise + 2 * period * std::countr_zero(changes),
                      static_cast<s16>(volume - levels_[noise_channel]));
        }
        noise.shifter = shifted(noise.shifter, noise.white, count);
        rise += 2 * period * count;
        shifts -= count;
    }
    if (!follows_tone) {
        run_divider(noise.divider, period, until - from);
    }
}

void Chip::set_level(unsigned channel, Steps step, s16 level) {
    if (level != levels_[channel]) {
        band_limiter_.add_jump(step, static_cast<s16>(level - levels_[channel]));
        levels_[channel] = level;
    }
}

}  // namespace scarab::psg

#include "debugger/sound/channels.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/text.hpp"
#include "debugger/sound/operators.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::sound {

namespace {

constexpr double psg_step_decibels = 2;
// Shorter periods are above hearing.
constexpr u32 shortest_heard_period = 5;

ChannelReading fm_reading(const ym2612::State& chip, unsigned index, double fm_rate) {
    const Voice voice = read_voice(chip, index, fm_rate);
    ChannelReading reading;
    reading.left = chip.channels[index].left;
    reading.right = chip.channels[index].right;
    if (index == ym2612::dac_channel && chip.dac.enabled) {
        reading.detail = "gives way to the DAC";
        return reading;
    }
    double amplitude = 0;
    for (const OperatorReading& op : voice.operators) {
        reading.keyed |= op.keyed;
        amplitude += op.is_carrier && op.level > silent_level ? std::pow(10, op.level / 20) : 0;
    }
    reading.level = amplitude > 0 ? std::min(20 * std::log10(amplitude), 0.0) : silent_level;
    reading.hertz = voice.hertz > 0 ? std::optional{voice.hertz} : std::nullopt;
    reading.detail = voice.mode.empty() ? fmt::format("algorithm {}", voice.algorithm)
                                        : fmt::format("{} mode", voice.mode);
    return reading;
}

ChannelReading dac_reading(const ym2612::State& chip) {
    const bool is_on = chip.dac.enabled || chip.dac.loud;
    const ym2612::Channel& sixth = chip.channels[ym2612::dac_channel];
    const double amplitude = std::abs(chip.dac.level) / 256.0;
    return {.keyed = is_on,
            .level = is_on && amplitude > 0 ? 20 * std::log10(amplitude) : silent_level,
            .hertz = {},
            .left = sixth.left,
            .right = sixth.right,
            .detail = chip.dac.loud ? "loud mode"
                      : is_on       ? "on"
                                    : "off"};
}

ChannelReading psg_reading(u8 attenuation, std::optional<double> hertz, std::string detail) {
    const bool is_on = attenuation != psg::muted;
    return {.keyed = is_on,
            .level = is_on ? psg_step_decibels * -attenuation : silent_level,
            .hertz = hertz,
            .detail = std::move(detail)};
}

ChannelReading tone_reading(const psg::Tone& tone, double step_rate) {
    const bool is_heard = tone.period >= shortest_heard_period;
    return psg_reading(tone.attenuation,
                       is_heard ? std::optional{step_rate / (2 * tone.period)} : std::nullopt,
                       fmt::format("period {}", tone.period));
}

// The periodic kind is a pulse in every 16 shifts, and so has a pitch.
ChannelReading noise_reading(const psg::State& chip, double step_rate) {
    const psg::Noise& noise = chip.noise;
    const bool follows_tone = noise.rate == psg::Noise::rate_of_third_tone;
    const int period = follows_tone ? std::max<int>(chip.tones[2].period, 1) : 16 << noise.rate;
    constexpr std::array rates{"high", "middle", "low", "by PSG 3"};
    return psg_reading(
        noise.attenuation,
        noise.white ? std::nullopt : std::optional{step_rate / (2 * period) / 16},
        fmt::format("{}, {}", noise.white ? "white" : "periodic", rates[noise.rate]));
}

}  // namespace

Result<SoundChannels> channels_named(std::string_view word) {
    const std::string name = to_lower(word);
    SoundChannels channels;
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        channels[channel] = name == channel_words[channel] || name == "all" ||
                            (name == "fm" && channel < fm_channel_count) ||
                            (name == "psg" && channel >= first_psg_sound_channel);
    }
    if (channels.none()) {
        return Error{fmt::format(
            "{} is not a sound channel; they are fm1 to fm6, dac, psg1 to psg3 and noise",
            quoted_excerpt(word))};
    }
    return channels;
}

std::string channels_text(SoundChannels channels) {
    std::string text;
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        if (channels[channel]) {
            text += text.empty() ? "" : ", ";
            text += channel_titles[channel];
        }
    }
    return text;
}

std::string muting_text(SoundChannels muted) {
    if (muted.none() || muted.all()) {
        return muted.all() ? "All channels muted" : "";
    }
    return 2 * muted.count() < muted.size() ? channels_text(muted) + " muted"
                                            : "Only " + channels_text(~muted);
}

Note Note::nearest(double hertz) {
    const double semitones = 69 + 12 * std::log2(hertz / 440);
    const auto whole = static_cast<int>(std::lround(semitones));
    return {whole, static_cast<int>(std::lround(100 * (semitones - whole)))};
}

std::string Note::name() const {
    constexpr std::array names{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    const int step = (midi % 12 + 12) % 12;
    return fmt::format("{}{}", names[step], (midi - step) / 12 - 1);
}

const char* ChannelReading::sides() const {
    return left ? (right ? "LR" : "L") : (right ? "R" : "off");
}

SoundState chips_now(const Machine& machine) {
    SoundState chips = machine.state().sound;
    ym2612::Chip{chips.fm}.run_to(machine.state().vdp.clock);
    return chips;
}

VideoStandard standard_of(const Machine& machine) {
    return video_standard(machine.state().io.region);
}

double fm_rate_of(const Machine& machine) {
    return fm_samples_per_second(standard_of(machine));
}

std::array<ChannelReading, sound_channel_count> read_channels(const Machine& machine) {
    const SoundState chips = chips_now(machine);
    const double fm_rate = fm_rate_of(machine);
    const double step_rate = fm_rate * ticks_per_fm_sample / psg::ticks_per_step;
    std::array<ChannelReading, sound_channel_count> readings;
    for (unsigned channel = 0; channel < fm_channel_count; ++channel) {
        readings[channel] = fm_reading(chips.fm, channel, fm_rate);
    }
    readings[dac_sound_channel] = dac_reading(chips.fm);
    for (unsigned tone = 0; tone < chips.psg.tones.size(); ++tone) {
        readings[first_psg_sound_channel + tone] = tone_reading(chips.psg.tones[tone], step_rate);
    }
    readings[noise_channel] = noise_reading(chips.psg, step_rate);
    return readings;
}

}  // namespace scarab::debugger::sound

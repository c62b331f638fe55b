#include "debugger/sound/scopes.hpp"

#include <algorithm>
#include <cmath>

#include "debugger/past/past.hpp"
#include "debugger/sound/takes.hpp"

namespace scarab::debugger::sound {

namespace {

bool is_at_rest(const ym2612::Channel& channel) {
    return !channel.keyed_by_timer &&
           std::ranges::all_of(channel.operators, [](const ym2612::Operator& op) {
               return !op.next_key && !op.key && op.envelope.level == ym2612::max_attenuation;
           });
}

// A chip with nothing else to compute, and without the YM2612's step around zero.
ym2612::State with_one_channel(ym2612::State chip, unsigned kept) {
    chip.model = ym2612::Model::Ym3438;
    for (unsigned index = 0; index < fm_channel_count; ++index) {
        for (ym2612::Operator& op : chip.channels[index].operators) {
            op = index == kept ? op : ym2612::Operator{};
        }
    }
    return chip;
}

std::vector<s16> fm_wave(const Take& take, unsigned channel) {
    ym2612::State state = with_one_channel(take.before.fm, channel);
    ym2612::Chip chip{state};
    chip.set_muted(~ym2612::Muted{}.set(channel));
    for (const ChipWrite& write : take.writes) {
        const bool is_foreign =
            write.is_to(fm_register::keys) || write.is_to(fm_register::dac_level);
        if (!is_foreign || write.channels()[channel]) {
            write_to(chip, write);
        }
    }
    chip.run_to(take.end);
    std::vector<s16> wave(chip.samples().size());
    std::ranges::transform(chip.samples(), wave.begin(), [](StereoSample sample) {
        return sample.left != 0 ? sample.left : sample.right;
    });
    return wave;
}

std::vector<s16> psg_wave(const Take& take, unsigned channel) {
    // The band limiter takes these to rise from nothing.
    constexpr std::size_t settling = 32;
    psg::State state = take.before.psg;
    psg::Chip chip{state};
    chip.set_muted(~std::bitset<4>{}.set(channel - first_psg_sound_channel));
    for (const ChipWrite& write : take.writes) {
        if (write.kind == ChipWrite::Kind::Psg) {
            chip.write(write.time, write.value);
        }
    }
    chip.run_to(take.end);
    const auto samples =
        std::span{chip.samples()}.subspan(std::min(settling, chip.samples().size()));
    std::vector<s16> wave(samples.size());
    std::ranges::transform(samples, wave.begin(), [](s16 sample) {
        return static_cast<s16>(sample * Scope::full_swing / psg::full_level);
    });
    return wave;
}

SoundChannels stirring_in(const Take& take) {
    const auto& [fm, psg] = take.before;
    SoundChannels stirring;
    for (unsigned channel = 0; channel < fm_channel_count; ++channel) {
        stirring[channel] = !is_at_rest(fm.channels[channel]);
    }
    for (unsigned tone = 0; tone < psg.tones.size(); ++tone) {
        stirring[first_psg_sound_channel + tone] = psg.tones[tone].attenuation != psg::muted;
    }
    stirring[noise_channel] = psg.noise.attenuation != psg::muted;
    for (const ChipWrite& write : take.writes) {
        stirring |= write.channels();
    }
    return stirring;
}

// Where the wave lies highest after, and lowest before.
std::size_t trigger_in(std::span<const s16> wave, std::size_t reach) {
    const std::size_t last = wave.size() - scope_length;
    std::size_t best = last;
    int rise = 0;
    int steepest = 0;
    for (std::size_t index = 0; index < last + reach && last >= reach; ++index) {
        rise += wave[index] - (index >= reach ? 2 * wave[index - reach] : 0) +
                (index >= 2 * reach ? wave[index - 2 * reach] : 0);
        if (index + 1 >= 2 * reach && rise > steepest) {
            steepest = rise;
            best = index + 1 - reach;
        }
    }
    return best;
}

// `period` is in samples. A wave without one is shown to its end.
Scope scope_of(std::span<const s16> wave, std::optional<double> period) {
    constexpr std::size_t longest_search = 2 * scope_length;
    wave = wave.last(std::min(wave.size(), period ? longest_search : scope_length));
    if (period && wave.size() > scope_length) {
        const auto reach = static_cast<std::size_t>(std::clamp(*period / 4, 1.0, 32.0));
        wave = wave.subspan(trigger_in(wave, reach), scope_length);
    }
    if (wave.empty()) {
        return {};
    }
    const auto [lowest, highest] = std::ranges::minmax(wave);
    return lowest == highest ? Scope{} : Scope{{wave.begin(), wave.end()}, lowest, highest};
}

std::optional<double> dac_rate_in(const Take& take, double fm_rate) {
    constexpr int fewest_writes = 16;
    int count = 0;
    Ticks first = 0;
    Ticks last = 0;
    for (const ChipWrite& write : take.writes) {
        if (write.is_to(fm_register::dac_level)) {
            first = count++ == 0 ? write.time : first;
            last = write.time;
        }
    }
    if (count < fewest_writes || last == first) {
        return std::nullopt;
    }
    return (count - 1) * fm_rate * ticks_per_fm_sample / static_cast<double>(last - first);
}

}  // namespace

double Scope::level() const {
    const double swing = std::min<double>(highest - lowest, full_swing);
    return samples.empty() ? silent_level : 20 * std::log10(swing / full_swing);
}

Scopes read_scopes(Past& past) {
    const Machine& machine = *past.present().machine;
    const double fm_rate = fm_rate_of(machine);
    const auto readings = read_channels(machine);
    const Take take = latest_take(past, 1);
    const SoundChannels stirring = stirring_in(take);
    Scopes scopes;
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        if (stirring[channel]) {
            const std::optional<double>& hertz = readings[channel].hertz;
            scopes.channels[channel] =
                scope_of(channel < first_psg_sound_channel ? fm_wave(take, channel)
                                                           : psg_wave(take, channel),
                         hertz ? std::optional{fm_rate / *hertz} : std::nullopt);
        }
    }
    scopes.dac_rate = dac_rate_in(take, fm_rate);
    return scopes;
}

std::vector<std::pair<u8, u8>> outline_of(std::span<const u8> levels, std::size_t parts) {
    std::vector<std::pair<u8, u8>> outline;
    for (std::size_t part = 0; part < parts && !levels.empty(); ++part) {
        const std::size_t first = part * levels.size() / parts;
        const std::size_t end = std::max((part + 1) * levels.size() / parts, first + 1);
        const auto [lowest, highest] = std::ranges::minmax(levels.subspan(first, end - first));
        outline.emplace_back(lowest, highest);
    }
    return outline;
}

}  // namespace scarab::debugger::sound

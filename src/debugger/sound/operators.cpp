#include "debugger/sound/operators.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numeric>

#include "machine/sound/sound.hpp"
#include "ym2612/envelope.hpp"
#include "ym2612/phase.hpp"

namespace scarab::debugger::sound {

namespace {

using ym2612::Stage;

constexpr double phase_steps = 1 << 20;

double level_of(u32 attenuation) {
    return attenuation >= ym2612::max_attenuation ? silent_level
                                                  : -static_cast<int>(attenuation) * 3.0 / 32;
}

double stage_seconds(const ym2612::Operator& op, Stage stage, double fm_rate) {
    // An attack is exponential, and takes as long as a decay by this much.
    constexpr u32 attack_distance = 73;
    const u32 sustain = op.registers.sustain_level();
    const u32 distance = stage == Stage::Attack  ? attack_distance
                         : stage == Stage::Decay ? sustain
                                                 : ym2612::max_attenuation - sustain;
    const u32 rate = ym2612::detail::scaled_rate(op, stage);
    if (distance == 0 || (stage == Stage::Attack && rate >= ym2612::detail::instant_attack_rate)) {
        return 0;
    }
    if (rate == 0) {
        return std::numeric_limits<double>::infinity();
    }
    // The step doubles every four rates, and is 1 at rate 48.
    const double step = std::min(std::ldexp(4 + rate % 4, static_cast<int>(rate / 4) - 14), 8.0);
    return distance / step * ym2612::EnvelopeClock::samples_per_count / fm_rate;
}

OperatorReading operator_reading(const ym2612::Operator& op, double fm_rate) {
    const u32 envelope = ym2612::envelope_output(op);
    ym2612::Operator unbent = op;
    unbent.vibrato_depth = 0;
    OperatorReading reading{.registers = op.registers,
                            .keyed = op.next_key,
                            .stage = op.envelope.stage,
                            .envelope = level_of(envelope),
                            .level = level_of(envelope + op.registers.total_level()),
                            .peak = level_of(op.registers.total_level()),
                            .sustain = level_of(op.registers.sustain_level()),
                            .hertz = ym2612::phase_increment(unbent, 0) * fm_rate / phase_steps};
    for (std::size_t stage = 0; stage < reading.seconds.size(); ++stage) {
        reading.seconds[stage] = stage_seconds(op, static_cast<Stage>(stage), fm_rate);
    }
    return reading;
}

// The multiple that those of all the operators worth hearing are whole multiples of.
double fundamental_of(const ym2612::Channel& channel) {
    constexpr double faintest = -60;
    u32 halves = 0;
    for (const ym2612::Operator& op : channel.operators) {
        if (level_of(op.registers.total_level()) > faintest) {
            halves = std::gcd(halves, std::max(2 * op.registers.multiple(), 1U));
        }
    }
    return halves == 0 ? 1 : halves / 2.0;
}

}  // namespace

u32 OperatorReading::value_of(const Parameter& parameter) const {
    return registers.raw[parameter.address / 16 - 3] >> parameter.shift & parameter.mask;
}

const char* OperatorReading::stage_word() const {
    const bool is_over = stage == Stage::Release && envelope <= silent_level;
    return is_over ? "off" : stage_words[static_cast<std::size_t>(stage)];
}

std::string Voice::lfo_text() const {
    return lfo_hertz
               ? fmt::format("LFO {:.1f} Hz, vibrato {}, tremolo {}", *lfo_hertz, vibrato, tremolo)
               : "LFO off";
}

Voice read_voice(const ym2612::State& chip, unsigned channel, double fm_rate) {
    constexpr std::array lfo_step_lengths{108, 77, 71, 67, 62, 44, 8, 5};
    constexpr std::array<std::string_view, 3> modes{"", "special", "CSM"};
    const ym2612::Channel& source = chip.channels[channel];
    const ym2612::Wiring wiring = ym2612::algorithms[source.algorithm];
    const std::array<u8, 4> modulators{0, wiring.into_2, wiring.into_3, wiring.into_4};
    Voice voice;
    voice.algorithm = source.algorithm;
    voice.feedback = source.feedback;
    voice.block = source.frequency.block();
    voice.number = source.frequency.number();
    voice.hertz =
        (voice.number << voice.block) * fundamental_of(source) * fm_rate / (2 * phase_steps);
    voice.mode = modes[channel == 2 ? static_cast<std::size_t>(chip.channel3_mode) : 0];
    voice.vibrato = source.operators[0].vibrato_depth;
    voice.tremolo = source.operators[0].tremolo_depth;
    if (chip.lfo.enabled) {
        voice.lfo_hertz = fm_rate / (128 * lfo_step_lengths[chip.lfo.rate]);
    }
    for (unsigned index = 0; index < voice.operators.size(); ++index) {
        OperatorReading& op = voice.operators[index];
        op = operator_reading(source.operators[index], fm_rate);
        op.is_carrier = bit<0>(wiring.carriers >> index);
        op.modulators = modulators[index];
    }
    return voice;
}

Voice read_voice(const Machine& machine, unsigned channel) {
    return read_voice(chips_now(machine).fm, channel, fm_rate_of(machine));
}

u16 register_address(u8 first, unsigned channel, unsigned op) {
    return static_cast<u16>(channel / 3 * 0x100 + first + 4 * ym2612::operator_order[op] +
                            channel % 3);
}

}  // namespace scarab::debugger::sound

// The registers of operators and channels circulate in shift registers. A write lands when its
// place comes round, and each operator notices in its next slot after that. So two operators can
// hear of one write in different samples, which shifts their phases and shapes the timbre.
#include "ym2612/chip.hpp"

namespace scarab::ym2612 {

namespace {

constexpr unsigned operator_register_round = 12;

// Each channel has a turn of four cycles at the pins: three give its sign, and the last its level.
constexpr std::array<unsigned, channel_count> turn_starts{12, 0, 20, 8, 16, 4};
constexpr unsigned dac_turn_start = turn_starts[dac_channel];
constexpr unsigned dac_level_cycle = dac_turn_start + 3;

// The first sample to hear a change of channel 6 at that time.
constexpr Sample next_dac_sample(Ticks now) {
    return (now + (cycles_per_sample - dac_level_cycle) * ticks_per_cycle) / ticks_per_fm_sample;
}

constexpr Frequency latched_frequency(u8 high, u8 low) {
    return {static_cast<u16>(high << 8 | low)};
}

}  // namespace

// Calls `change(operator, index)` for all four, each as its slot comes.
void Chip::change_operators(unsigned channel, Cycle after, auto change) {
    Cycle slot = next_turn(after, channel, channel_count);
    for (unsigned turn = 0; turn < operator_count; ++turn, slot += channel_count) {
        const unsigned op = operator_order[slot % cycles_per_sample / channel_count];
        catch_up(channel, slot / cycles_per_sample);
        change(state_.channels[channel].operators[op], op);
    }
}

void Chip::write_global(u8 address, u8 value) {
    switch (address) {
        case 0x22: write_lfo(value); break;
        case 0x24: state_.timer_a.start = value << 2 | bits<1, 0>(state_.timer_a.start); break;
        case 0x25: state_.timer_a.start = (state_.timer_a.start & ~3U) | bits<1, 0>(value); break;
        case 0x26: state_.timer_b.start = value; break;
        case 0x27: write_timer_control(value); break;
        case 0x28: write_keys(value); break;
        case 0x2A: set_dac_level((value - 0x80) * 2 + (state_.dac.level & 1)); break;
        case 0x2B: enable_dac(bit<7>(value)); break;
        case 0x2C: set_dac_level((state_.dac.level & ~1) + (bit<3>(value) ? 1 : 0)); break;
        default: break;
    }
}

void Chip::write_operator(unsigned channel, u8 address, u8 value) {
    const unsigned op = operator_order[bits<3, 2>(address)];
    const unsigned place = slot_of(channel, op) % operator_register_round;
    u8& stored = state_.channels[channel].operators[op].registers.raw[address / 16 - 3];
    if (stored != value) {
        catch_up_to_slot(channel, op, next_turn(present_cycle(), place, operator_register_round));
        stored = value;
    }
}

void Chip::write_channel(unsigned channel, u8 address, u8 value) {
    Channel& target = state_.channels[channel];
    const Cycle landing = next_turn(present_cycle(), channel, channel_count);
    switch (address & ~3U) {
        case 0xA0:
            if (const Frequency frequency = latched_frequency(state_.frequency_latch, value);
                frequency != target.frequency) {
                target.frequency = frequency;
                spread_frequencies(channel, landing);
            }
            break;
        case 0xA4: state_.frequency_latch = bits<5, 0>(value); break;
        case 0xA8:
            // $A8, $A9 and $AA are operators 3, 1 and 2. A frequency is fetched a cycle early.
            if (channel < state_.special_frequencies.size()) {
                state_.special_frequencies[(channel + 2) % 3] =
                    latched_frequency(state_.special_frequency_latch, value);
                spread_frequencies(channel3, landing + 1);
            }
            break;
        case 0xAC: state_.special_frequency_latch = bits<5, 0>(value); break;
        case 0xB0:
            // Modulation is gathered one turn before the operator's slot.
            catch_up_to_slot(channel, 0, landing + channel_count);
            target.algorithm = bits<2, 0>(value);
            target.feedback = bits<5, 3>(value);
            break;
        case 0xB4:
            write_panning(channel, value, landing);
            write_lfo_depths(channel, value, landing);
            break;
        default: break;
    }
}

void Chip::write_panning(unsigned channel, u8 value, Cycle landing) {
    Channel& target = state_.channels[channel];
    if (target.left != bit<7>(value) || target.right != bit<6>(value)) {
        mix_before(next_turn(landing, turn_starts[channel], cycles_per_sample) / cycles_per_sample);
        target.left = bit<7>(value);
        target.right = bit<6>(value);
    }
}

void Chip::write_lfo_depths(unsigned channel, u8 value, Cycle landing) {
    const u8 tremolo = bits<5, 4>(value);
    const u8 vibrato = bits<2, 0>(value);
    const Operator& first = state_.channels[channel].operators[0];
    if (first.tremolo_depth != tremolo || first.vibrato_depth != vibrato) {
        change_operators(channel, landing, [&](Operator& op, unsigned /*index*/) {
            op.tremolo_depth = tremolo;
            op.vibrato_depth = vibrato;
        });
    }
}

// Operators use the step with which a sample began, so the sample that sees the write is unchanged.
void Chip::write_lfo(u8 value) {
    const Sample sample = (present_cycle() + 1) / cycles_per_sample;
    for (unsigned channel = 0; channel < channel_count; ++channel) {
        catch_up(channel, sample + 1);
    }
    state_.lfo.write(sample, value);
}

void Chip::write_timer_control(u8 value) {
    constexpr std::array modes{Channel3Mode::Normal, Channel3Mode::Special, Channel3Mode::Csm,
                               Channel3Mode::Special};
    if (const Channel3Mode mode = modes[bits<7, 6>(value)]; mode != state_.channel3_mode) {
        state_.channel3_mode = mode;
        spread_frequencies(channel3, present_cycle());
    }

    const auto control = [&](auto& timer, u32 shifted) {
        timer.set_running(state_.present, bit<0>(shifted));
        timer.raises_flag = bit<2>(shifted);
        timer.flag = timer.flag && !bit<4>(shifted);
    };
    control(state_.timer_a, value);
    control(state_.timer_b, value >> 1);
}

// The keys land in operator 1's slot, too late for that operator: it follows a sample behind.
void Chip::write_keys(u8 value) {
    if (bits<1, 0>(value) == 3) {
        return;
    }
    const unsigned channel = bits<1, 0>(value) + (bit<2>(value) ? 3 : 0);
    const Cycle landing = next_turn(present_cycle(), channel, cycles_per_sample);
    change_operators(channel, landing,
                     [&](Operator& op, unsigned index) { op.key = bit<4>(value >> index); });
}

void Chip::set_dac_level(s32 level) {
    output_.hold_dac(state_.dac.level, next_dac_sample(state_.present));
    if (state_.dac.enabled && (level < 0) != (state_.dac.level < 0)) {
        leak_old_sign(state_.dac.level, level);
    }
    state_.dac.level = static_cast<s16>(level);
}

void Chip::enable_dac(bool enabled) {
    if (enabled == state_.dac.enabled) {
        return;
    }
    mix_before(next_dac_sample(state_.present));
    const s32 fm_level = output_.track(dac_channel)[present_sample()];
    leak_old_sign(enabled ? fm_level : state_.dac.level, enabled ? state_.dac.level : fm_level);
    state_.dac.enabled = enabled;
}

// Channel 6 changes level now. If its turn has begun, the old sign has already reached the pins.
void Chip::leak_old_sign(s32 old_level, s32 new_level) {
    const Cycle cycle = present_cycle() % cycles_per_sample;
    if (cycle >= dac_turn_start && cycle < dac_level_cycle && state_.model == Model::Ym2612) {
        const s32 difference = (new_level < 0 ? 2 : 0) - (old_level < 0 ? 2 : 0);
        output_.add_leak(present_sample(),
                         difference * static_cast<s32>(cycle - dac_turn_start + 1));
    }
}

// Gives each operator the frequency that is its own under channel 3's mode, and that mode.
void Chip::spread_frequencies(unsigned channel, Cycle after) {
    const Channel3Mode mode = channel == channel3 ? state_.channel3_mode : Channel3Mode::Normal;
    change_operators(channel, after, [&](Operator& op, unsigned index) {
        const bool special =
            mode != Channel3Mode::Normal && index < state_.special_frequencies.size();
        op.frequency =
            special ? state_.special_frequencies[index] : state_.channels[channel].frequency;
        op.csm = mode == Channel3Mode::Csm;
    });
}

}  // namespace scarab::ym2612

// The registers of operators and channels circulate in shift registers. A write lands when its
// place comes round, and each operator notices in its next slot after that. So two operators can
// hear of one write in different samples, which shifts their phases and shapes the timbre.
#include "ym2612/chip.hpp"

namespace scarab::ym2612 {

namespace {

constexpr unsigned operator_register_round = 12;

constexpr unsigned dac_turn_start = Output::turn_starts[dac_channel];
constexpr unsigned dac_level_cycle = dac_turn_start + Output::turn_length - 1;

// Time as channel 6 has it, whose samples start as it gives its level.
constexpr u64 dac_time(Ticks now) {
    return now + (cycles_per_sample - dac_level_cycle) * ticks_per_cycle;
}

// The first sample to hear a change of channel 6 at that time.
constexpr Sample next_dac_sample(Ticks now) {
    return static_cast<Sample>(dac_time(now) / ticks_per_fm_sample);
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

[[gnu::flatten]] void Chip::write_data(bool second_bank, u8 value) {
    // On the die the count runs on through a second write, where most emulators start it again.
    if (state_.present >= state_.busy_until) {
        state_.busy_until = state_.present + busy_ticks;
    }
    if (state_.present >= (output_.position() + longest_unmixed + 1) * ticks_per_fm_sample) {
        finish_samples();
    }

    // Nearly all writes are samples for the DAC.
    if (state_.address == 0x2A && !second_bank) {
        write_dac(value);
    } else {
        write_register(second_bank, value);
    }
}

// The address chooses the bank. Only the global registers also mind which port has the data.
[[gnu::noinline]] void Chip::write_register(bool second_bank, u8 value) {
    const u8 address = bits<7, 0>(state_.address);
    if (address < 0x30) {
        if (!bit<8>(state_.address) && !second_bank) {
            write_global(address, value);
        }
    } else if (bits<1, 0>(address) != 3) {
        const unsigned channel = bits<1, 0>(address) + (bit<8>(state_.address) ? 3 : 0);
        if (address < 0xA0) {
            write_operator(channel, address, value);
        } else {
            write_channel(channel, address, value);
        }
    }
}

void Chip::write_global(u8 address, u8 value) {
    TimerA& timer_a = state_.timer_a;
    switch (address) {
        case 0x21:
            state_.test_read.enabled = bit<6>(value);
            state_.test_read.low_byte = bit<7>(value);
            break;
        case 0x22: write_lfo(value); break;
        case 0x24: timer_a.set_start(state_.present, value << 2 | bits<1, 0>(timer_a.start)); break;
        case 0x25:
            timer_a.set_start(state_.present, (timer_a.start & ~3U) | bits<1, 0>(value));
            break;
        case 0x26: state_.timer_b.set_start(state_.present, value); break;
        case 0x27: write_timer_control(value); break;
        case 0x28: write_keys(value); break;
        case 0x2B: enable_dac(bit<7>(value)); break;
        case 0x2C: write_dac_test(value); break;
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
        case 0xB0: write_algorithm(channel, value, landing); break;
        case 0xB4:
            write_panning(channel, value, landing);
            write_lfo_depths(channel, value, landing);
            break;
        default: break;
    }
}

// The change comes in the channel's next turn, in the middle of a sample. Operator 1 has gathered
// its feedback by then.
void Chip::write_algorithm(unsigned channel, u8 value, Cycle landing) {
    Channel& target = state_.channels[channel];
    const u8 algorithm = bits<2, 0>(value);
    const Cycle turn = landing + channel_count;
    const Sample sample = turn / cycles_per_sample;
    catch_up(channel, sample);
    if (target.position == sample) {
        const Wiring wiring = splice(algorithms[target.algorithm], algorithms[algorithm],
                                     turn % cycles_per_sample / channel_count);
        run_one_sample(target, surroundings(channel), wiring, next_csm_pulse(target) == sample);
    }
    target.algorithm = algorithm;
    target.feedback = bits<5, 3>(value);
}

void Chip::write_panning(unsigned channel, u8 value, Cycle landing) {
    Channel& target = state_.channels[channel];
    if (target.left != bit<7>(value) || target.right != bit<6>(value)) {
        const Cycle turn = next_turn(landing, Output::turn_starts[channel], cycles_per_sample);
        mix_before(turn / cycles_per_sample);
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
    catch_up_all(sample + 1);
    state_.lfo.write(present_cycle(), value);
}

void Chip::write_timer_control(u8 value) {
    const auto control = [&](auto& timer, u32 shifted) {
        timer.set_running(state_.present, bit<0>(shifted));
        timer.raises_flag = bit<2>(shifted);
        if (bit<4>(shifted)) {
            timer.clear_flag(state_.present);
        }
    };
    control(state_.timer_a, value);
    control(state_.timer_b, value >> 1);

    constexpr std::array modes{Channel3Mode::Normal, Channel3Mode::Special, Channel3Mode::Csm,
                               Channel3Mode::Special};
    if (const Channel3Mode mode = modes[bits<7, 6>(value)]; mode != state_.channel3_mode) {
        set_channel3_mode(mode);
    }
}

// An operator's frequency is fetched a cycle before its slot, and its level added a cycle after.
// Timer A presses the keys for a whole sample, from operator 1's slot.
void Chip::set_channel3_mode(Channel3Mode mode) {
    state_.channel3_mode = mode;
    const bool csm = mode == Channel3Mode::Csm;
    Channel& target = state_.channels[channel3];
    for (const Sample sample : {present_sample(), present_sample() + 1}) {
        catch_up(channel3, sample);
        for (unsigned index = 0; index < operator_count; ++index) {
            Operator& op = target.operators[index];
            const Cycle slot = sample * cycles_per_sample + slot_of(channel3, index);
            if (slot - 1 > present_cycle()) {
                op.frequency = frequency_of(channel3, index);
            }
            if (slot + 1 > present_cycle()) {
                op.csm = csm;
            }
            if (index == 0 && slot > present_cycle()) {
                target.keyed_by_timer = csm;
            }
        }
    }
}

// The keys land in operator 1's slot, too late for that operator: it follows a sample behind.
void Chip::write_keys(u8 value) {
    if (bits<1, 0>(value) == 3) {
        return;
    }
    const unsigned channel = bits<1, 0>(value) + (bit<2>(value) ? 3 : 0);
    catch_up_to_slot(channel, 0, present_cycle());
    for (unsigned index = 0; index < operator_count; ++index) {
        Operator& op = state_.channels[channel].operators[index];
        op.next_key = bit<4>(value >> index);
        op.key = index == 0 ? op.key : op.next_key;
    }
}

void Chip::write_dac(u8 value) {
    set_dac_level((value - 0x80) * 2 + (state_.dac.level & 1));
}

void Chip::write_dac_test(u8 value) {
    set_dac_level((state_.dac.level & ~1) + (bit<3>(value) ? 1 : 0));
    state_.test_read.of_channels = bit<4>(value);
    if (state_.dac.loud != bit<5>(value)) {
        mix_before(next_dac_sample(state_.present));
        state_.dac.loud = bit<5>(value);
    }
}

void Chip::set_dac_level(s32 level) {
    if (output_.is_mixing() && level != state_.dac.level) {
        output_.hold_dac(state_.dac.level, next_dac_sample(state_.present));
        if (state_.dac.enabled && in_dac_turn()) {
            split_dac_turn(state_.dac.level, level);
        }
    }
    state_.dac.level = static_cast<s16>(level);
}

void Chip::enable_dac(bool enabled) {
    if (enabled == state_.dac.enabled) {
        return;
    }
    mix_before(next_dac_sample(state_.present));
    if (in_dac_turn()) {
        const s32 fm_level = output_.track(dac_channel)[present_sample()];
        const s32 dac_level = state_.dac.level;
        split_dac_turn(enabled ? fm_level : dac_level, enabled ? dac_level : fm_level);
    }
    state_.dac.enabled = enabled;
}

bool Chip::in_dac_turn() const {
    return dac_time(state_.present) % ticks_per_fm_sample >=
           ticks_per_fm_sample - (dac_level_cycle - dac_turn_start) * ticks_per_cycle;
}

// Channel 6 changes level in its turn, so some of the old one has already reached the pins: its
// sign in a YM2612, and in a YM3438 a third of it for each cycle after the first.
[[gnu::noinline]] void Chip::split_dac_turn(s32 old_level, s32 new_level) {
    const auto cycles = static_cast<s32>(present_cycle() % cycles_per_sample - dac_turn_start + 1);
    const Channel& channel = state_.channels[dac_channel];
    if (state_.model == Model::Ym2612) {
        const s32 signs = ((new_level < 0 ? 2 : 0) - (old_level < 0 ? 2 : 0)) * cycles;
        output_.add_leak(present_sample(), signs, signs);
    } else {
        const s32 part = (old_level - new_level) * (cycles - 1) / 3;
        output_.add_leak(present_sample(), channel.left ? part : 0, channel.right ? part : 0);
    }
}

void Chip::spread_frequencies(unsigned channel, Cycle after) {
    change_operators(channel, after, [&](Operator& op, unsigned index) {
        op.frequency = frequency_of(channel, index);
    });
}

Frequency Chip::frequency_of(unsigned channel, unsigned op) const {
    const bool special = channel == channel3 && state_.channel3_mode != Channel3Mode::Normal &&
                         op < state_.special_frequencies.size();
    return special ? state_.special_frequencies[op] : state_.channels[channel].frequency;
}

}  // namespace scarab::ym2612

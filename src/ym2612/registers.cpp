// The registers of operators and channels circulate in shift registers. A write lands when its
// place comes round, and each operator notices in its next slot after that. So two operators can
// hear of one write in different samples, which shifts their phases and shapes the timbre.
#include "ym2612/chip.hpp"

namespace scarab::ym2612 {

namespace {

constexpr unsigned operator_register_round = 12;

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
        case 0x22:
            for (unsigned channel = 0; channel < channel_count; ++channel) {
                catch_up(channel, present_sample() + 1);
            }
            state_.lfo.write(present_sample(), value);
            break;
        case 0x24: state_.timer_a.start = value << 2 | bits<1, 0>(state_.timer_a.start); break;
        case 0x25: state_.timer_a.start = (state_.timer_a.start & ~3U) | bits<1, 0>(value); break;
        case 0x26: state_.timer_b.start = value; break;
        case 0x27: write_timer_control(value); break;
        case 0x28: write_keys(value); break;
        case 0x2A: set_dac_level((value - 0x80) * 2 + (state_.dac.level & 1)); break;
        case 0x2B:
            if (state_.dac.enabled != bit<7>(value)) {
                finish_samples();
                state_.dac.enabled = bit<7>(value);
            }
            break;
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
            if (target.left != bit<7>(value) || target.right != bit<6>(value)) {
                finish_samples();
                target.left = bit<7>(value);
                target.right = bit<6>(value);
            }
            catch_up_to_slot(channel, 0, landing);
            target.tremolo_depth = bits<5, 4>(value);
            target.vibrato_depth = bits<2, 0>(value);
            break;
        default: break;
    }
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

// Channel 6 reaches the pins in cycle 7, so a later write is heard in the next sample.
void Chip::set_dac_level(s32 level) {
    const Cycle heard = next_turn(present_cycle(), 7, cycles_per_sample);
    output_.hold_dac(state_.dac.level, heard / cycles_per_sample);
    state_.dac.level = static_cast<s16>(level);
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

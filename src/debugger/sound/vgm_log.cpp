#include "debugger/sound/vgm_log.hpp"

#include <algorithm>
#include <utility>

#include "debugger/sound/operators.hpp"

namespace scarab::debugger::sound {

namespace {

constexpr u8 operator_registers_start = 0x30;
constexpr u8 operator_registers_end = 0xA0;
constexpr u8 csm_mode = 2;

// Long enough for a player to start a note that is released at once.
constexpr Ticks shortest_note = 4 * ticks_per_fm_sample;

constexpr u8 psg_command(u32 latch, u32 value) {
    return static_cast<u8>(0x80 | latch << 4 | bits<3, 0>(value));
}

// Timer A is heard only in CSM mode, and the timers' flags never.
u8 heard_control_bits(u8 control) {
    return control & (bits<7, 6>(control) == csm_mode ? 0xC1 : 0xC0);
}

}  // namespace

VgmLog::VgmLog(const Take& first, VideoStandard standard, SoundChannels muted)
    : writer_{standard}, muted_{muted}, start_{first.start}, end_{first.start} {
    set_psg(first.before.psg);
    set_registers(first.before.fm);
    resume_notes(first.before.fm);
}

void VgmLog::add(const Take& take) {
    for (const ChipWrite& write : take.writes) {
        now_ = std::max(now_, write.time - start_);
        switch (write.kind) {
            case ChipWrite::Kind::Fm: write_fm(write.address, write.value); break;
            case ChipWrite::Kind::FmReset: reset_fm(); break;
            case ChipWrite::Kind::Psg: write_psg(write.address, write.value); break;
        }
    }
    end_ = take.end;
}

void VgmLog::set_psg(const psg::State& chip) {
    const psg::Noise& noise = chip.noise;
    // The register that a data byte would go to comes last.
    for (u16 count = 1; count <= 8; ++count) {
        const u16 latch = (chip.latch + count) % 8;
        if (latch / 2U == chip.tones.size()) {
            const u32 control = (noise.white ? 4 : 0) | noise.rate;
            write_psg(latch, psg_command(latch, bit<0>(latch) ? noise.attenuation : control));
        } else if (const psg::Tone& tone = chip.tones[latch / 2]; bit<0>(latch)) {
            write_psg(latch, psg_command(latch, tone.attenuation));
        } else {
            write_psg(latch, psg_command(latch, tone.period));
            write_psg(latch, tone.period >> 4);
        }
    }
}

void VgmLog::set_registers(const ym2612::State& chip) {
    write_fm(fm_register::lfo, (chip.lfo.enabled ? 8 : 0) | chip.lfo.rate);
    write_fm(fm_register::timer_a_high, chip.timer_a.start >> 2);
    write_fm(fm_register::timer_a_low, chip.timer_a.start & 3);
    write_fm(fm_register::control,
             static_cast<u8>(chip.channel3_mode) << 6 | (chip.timer_a.stop_time == never ? 1 : 0));
    write_fm(fm_register::dac_enable, chip.dac.enabled ? 0x80 : 0);
    write_fm(fm_register::dac_test, (chip.dac.loud ? 0x20 : 0) | (chip.dac.level & 1) << 3);
    write_fm(fm_register::dac_level, (chip.dac.level >> 1) + 0x80);
    for (unsigned index = 0; index < fm_channel_count; ++index) {
        const ym2612::Channel& channel = chip.channels[index];
        for (unsigned op = 0; op < ym2612::operator_count; ++op) {
            u8 first = operator_registers_start;
            for (const u8 value : channel.operators[op].registers.raw) {
                write_fm(register_address(first, index, op), value);
                first += 16;
            }
        }
        const ym2612::Operator& any = channel.operators[0];
        write_fm(register_address(0xB0, index), channel.feedback << 3 | channel.algorithm);
        write_fm(register_address(0xB4, index), (channel.left ? 0x80 : 0) |
                                                    (channel.right ? 0x40 : 0) |
                                                    any.tremolo_depth << 4 | any.vibrato_depth);
        send_frequency(register_address(0xA0, index), channel.frequency.raw >> 8,
                       channel.frequency.raw & 0xFF);
    }
    // $A9, $AA and $A8 are operators 1, 2 and 3.
    for (unsigned op = 0; op < chip.special_frequencies.size(); ++op) {
        const u16 frequency = chip.special_frequencies[op].raw;
        send_frequency(0xA8 + (op + 1) % 3, frequency >> 8, frequency & 0xFF);
    }
    latches_ = {chip.frequency_latch, chip.special_frequency_latch};
}

// Each is struck again, without an attack and as quietly as it had become.
void VgmLog::resume_notes(const ym2612::State& chip) {
    using enum ym2612::Stage;
    std::array<u8, fm_channel_count> struck{};
    for (unsigned channel = 0; channel < fm_channel_count; ++channel) {
        for (unsigned index = 0; index < ym2612::operator_count; ++index) {
            const ym2612::Operator& op = chip.channels[channel].operators[index];
            const auto [level, stage, keyed, flipped] = op.envelope;
            const bool sounds = level < ym2612::max_attenuation;
            keys_[channel] |= (op.next_key ? 1 : 0) << index;
            struck[channel] |= (op.next_key || sounds ? 1 : 0) << index;
            const bool starts = op.next_key && (!keyed || stage == Attack || op.registers.ssg());
            if (!starts && (op.next_key || sounds)) {
                imitate(
                    channel, index,
                    {stage == Decay ? Imitation::Kind::Decay : Imitation::Kind::Sustain, level});
            }
        }
        send_keys(channel, struck[channel]);
    }
    for (unsigned channel = 0; channel < fm_channel_count; ++channel) {
        if (struck[channel] != keys_[channel]) {
            now_ = shortest_note;
            send_keys(channel, keys_[channel]);
        }
    }
}

void VgmLog::write_fm(u16 address, u8 value) {
    const u32 low = bits<7, 0>(address);
    if (address == fm_register::keys) {
        write_keys(value);
    } else if (low >= 0xA0 && low < 0xB0 && low % 4 != 3) {
        // Players differ in how the channels share the latch, so each write brings its own.
        u8& latch = latches_[bits<3, 3>(low)];
        if (bit<2>(low)) {
            latch = bits<5, 0>(value);
        } else {
            send_frequency(address, latch, value);
        }
    } else if (address == fm_register::control) {
        wanted_[address] = heard_control_bits(value);
        for (unsigned op = 0; bits<7, 6>(value) == csm_mode && op < ym2612::operator_count; ++op) {
            imitate(2, op, {});
        }
        send(fm_register::timer_a_high);
        send(fm_register::timer_a_low);
        send(address);
    } else if (address == fm_register::lfo || address == fm_register::timer_a_high ||
               address == fm_register::timer_a_low ||
               ChipWrite{.address = address}.channels().any()) {
        wanted_[address] = value;
        send(address);
    }
}

void VgmLog::write_keys(u8 value) {
    const auto channel = keyed_channel(value);
    if (!channel) {
        return;
    }
    const u32 keys = bits<7, 4>(value);
    for (unsigned op = 0; op < ym2612::operator_count; ++op) {
        if (bit<0>((keys & ~keys_[*channel]) >> op)) {
            imitate(*channel, op, {});
        }
    }
    keys_[*channel] = keys;
    send_keys(*channel, keys);
}

void VgmLog::write_psg(u16 latch, u8 value) {
    const bool silences = bit<0>(latch) && muted_[first_psg_sound_channel + latch / 2];
    writer_.write_psg(now_, silences ? value | psg::muted : value);
}

void VgmLog::reset_fm() {
    for (unsigned channel = 0; channel < fm_channel_count; ++channel) {
        imitations_[channel].fill({Imitation::Kind::Silence});
        if (std::exchange(keys_[channel], 0) != 0) {
            send_keys(channel, 0);
        }
    }
    set_registers({});
}

void VgmLog::imitate(unsigned channel, unsigned op, Imitation imitation) {
    imitations_[channel][op] = imitation;
    for (u8 first = operator_registers_start; first < operator_registers_end; first += 16) {
        send(register_address(first, channel, op));
    }
}

void VgmLog::send_keys(unsigned channel, u32 keys) {
    if (!muted_[channel]) {
        writer_.write_fm(now_, fm_register::keys, keys << 4 | channel / 3 * 4 | channel % 3);
    }
}

void VgmLog::send_frequency(u16 address, u8 high, u8 low) {
    const u16 high_address = address + 4;
    if (sent_[high_address] != high || sent_[address] != low) {
        sent_[high_address] = high;
        sent_[address] = low;
        writer_.write_fm(now_, high_address, high);
        writer_.write_fm(now_, address, low);
    }
}

void VgmLog::send(u16 address) {
    const u8 value = altered(address);
    if (std::exchange(sent_[address], value) == value) {
        return;
    }
    if (address == fm_register::dac_level) {
        writer_.write_dac(now_, value);
    } else {
        writer_.write_fm(now_, address, value);
    }
}

u8 VgmLog::altered(u16 address) const {
    const u8 value = wanted_[address];
    const u32 low = bits<7, 0>(address);
    const bool is_csm = bits<7, 6>(wanted_[fm_register::control]) == csm_mode;
    switch (address) {
        case fm_register::dac_level: return muted_[dac_sound_channel] ? 0x80 : value;
        case fm_register::control: return muted_[2] ? value & 0xC0 : value;
        case fm_register::timer_a_high:
        case fm_register::timer_a_low: return is_csm ? value : 0;
        default: break;
    }
    if (low < operator_registers_start || low >= operator_registers_end) {
        return value;
    }
    const unsigned channel = low % 4 + 3 * bits<8, 8>(address);
    const auto [kind, attenuation] = imitations_[channel][ym2612::operator_order[bits<3, 2>(low)]];
    // In CSM mode the timer strikes channel 3's keys.
    if (kind == Imitation::Kind::None || (channel == 2 && is_csm)) {
        return value;
    }
    const bool is_silence = kind == Imitation::Kind::Silence;
    const u32 sustain_steps = bits<7, 4>(value);
    const u32 steps_left =
        sustain_steps == 15 ? 15 : sustain_steps - std::min(sustain_steps, attenuation / 32);
    switch (low & 0xF0) {
        case 0x40: return is_silence ? 0x7F : std::min(bits<6, 0>(value) + attenuation / 8, 0x7FU);
        case 0x50: return value | 0x1F;
        case 0x80:
            return is_silence
                       ? 0xFF
                       : (kind == Imitation::Kind::Decay ? steps_left << 4 : 0) | (value & 0x0F);
        default: return value;
    }
}

}  // namespace scarab::debugger::sound

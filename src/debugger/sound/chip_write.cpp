#include "debugger/sound/chip_write.hpp"

#include <fmt/core.h>

#include "machine/sound/sound.hpp"

namespace scarab::debugger::sound {

namespace {

constexpr u8 first_operator_register = 0x30;

SoundChannels channels_of_register(u16 address, u8 value) {
    if (address == fm_register::keys) {
        const auto channel = keyed_channel(value);
        return channel ? just(*channel) : SoundChannels{};
    }
    if (address >= fm_register::dac_level && address <= fm_register::dac_test) {
        return just(dac_sound_channel);
    }
    const u32 low = bits<7, 0>(address);
    if (low < first_operator_register || low > 0xB6 || low % 4 == 3) {
        return {};
    }
    if (low >= 0xA8 && low < 0xB0) {
        return just(2);
    }
    // The DAC has the sixth channel's panning.
    return just(low % 4 + 3 * bits<8, 8>(address)).set(dac_sound_channel, address == 0x1B6);
}

std::string meaning_of_register(u16 address, u8 value) {
    constexpr std::array of_operator{"detune and multiple",
                                     "total level",
                                     "key scaling and attack rate",
                                     "tremolo and decay rate",
                                     "sustain rate",
                                     "sustain level and release rate",
                                     "SSG-EG"};
    constexpr std::array of_channel{"frequency",
                                    "octave and frequency",
                                    "an operator's frequency",
                                    "an operator's octave and frequency",
                                    "feedback and algorithm",
                                    "panning and LFO depths"};
    const u32 low = bits<7, 0>(address);
    switch (address) {
        case fm_register::keys: return bits<7, 4>(value) != 0 ? "key on" : "key off";
        case fm_register::dac_level: return "a sample";
        case fm_register::dac_enable: return bit<7>(value) ? "DAC on" : "DAC off";
        default: break;
    }
    if (low >= first_operator_register && low < 0xA0) {
        return fmt::format("operator {}'s {}", ym2612::operator_order[bits<3, 2>(low)] + 1,
                           of_operator[low / 16 - 3]);
    }
    return low >= 0xA0 && low < 0xB8 ? of_channel[(low - 0xA0) / 4] : "control bits";
}

std::string meaning_for_psg(u16 latch, u8 value) {
    if (bit<0>(latch)) {
        return bits<3, 0>(value) == psg::muted ? "silence"
                                               : fmt::format("attenuation {}", bits<3, 0>(value));
    }
    if (first_psg_sound_channel + latch / 2 == noise_channel) {
        return bit<2>(value) ? "white noise" : "periodic noise";
    }
    return bit<7>(value) ? "the period's low bits" : "the period's high bits";
}

}  // namespace

std::optional<ChipWrite> ChipWrite::of(const Event& event, const SoundState& chips) {
    if (event.kind != Event::Kind::SoundWrite) {
        return std::nullopt;
    }
    const auto port = static_cast<SoundPort>(event.where.address);
    const auto value = static_cast<u8>(event.value);
    const u16 address = chips.fm.address;
    switch (port) {
        case SoundPort::Psg: return ChipWrite{chips.psg.present, Kind::Psg, chips.psg.latch, value};
        case SoundPort::FmReset: return ChipWrite{chips.fm.present, Kind::FmReset};
        case SoundPort::FmAddress1:
        case SoundPort::FmAddress2: return std::nullopt;
        default: break;
    }
    // The registers of the whole chip take their data at the first bank's port alone.
    if (bits<7, 0>(address) < first_operator_register &&
        (bit<8>(address) || port == SoundPort::FmData2)) {
        return std::nullopt;
    }
    return ChipWrite{chips.fm.present, Kind::Fm, address, value};
}

SoundChannels ChipWrite::channels() const {
    switch (kind) {
        case Kind::Psg: return just(first_psg_sound_channel + address / 2);
        case Kind::FmReset: return (1U << first_psg_sound_channel) - 1;
        default: return channels_of_register(address, value);
    }
}

std::string ChipWrite::text() const {
    switch (kind) {
        case Kind::Psg: return fmt::format("${:02X}: {}", value, meaning_for_psg(address, value));
        case Kind::FmReset: return "a reset of the FM chip, with the Z80";
        default:
            return fmt::format("${:02X} to ${:02X}: {}", value, bits<7, 0>(address),
                               meaning_of_register(address, value));
    }
}

std::optional<unsigned> keyed_channel(u8 keys) {
    const u32 place = bits<1, 0>(keys);
    return place == 3 ? std::nullopt : std::optional{place + 3 * bits<2, 2>(keys)};
}

}  // namespace scarab::debugger::sound

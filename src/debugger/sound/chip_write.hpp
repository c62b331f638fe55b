// A write to a sound chip, with the register that it reached.
#pragma once

#include "debugger/sound/channels.hpp"
#include "machine/observer.hpp"

namespace scarab::debugger::sound {

// The FM chip's registers that belong to no one channel.
namespace fm_register {
inline constexpr u16 lfo = 0x22;
inline constexpr u16 timer_a_high = 0x24;
inline constexpr u16 timer_a_low = 0x25;
inline constexpr u16 control = 0x27;
inline constexpr u16 keys = 0x28;
inline constexpr u16 dac_level = 0x2A;
inline constexpr u16 dac_enable = 0x2B;
inline constexpr u16 dac_test = 0x2C;
}  // namespace fm_register

struct ChipWrite {
    enum class Kind : u8 { Fm, FmReset, Psg };

    Ticks time = 0;
    Kind kind = Kind::Fm;
    u16 address = 0;  // from $100 in the FM chip's second bank; for the PSG, 0 to 7
    u8 value = 0;

    // Nothing unless the event is a `SoundWrite` that reached a register.
    [[nodiscard]] static std::optional<ChipWrite> of(const Event& event, const SoundState& chips);

    [[nodiscard]] bool is_to(u16 fm_address) const {
        return kind == Kind::Fm && address == fm_address;
    }
    // Those that it is meant for: none for the LFO or a timer.
    [[nodiscard]] SoundChannels channels() const;
    // Such as "$F0 to $28: key on".
    [[nodiscard]] std::string text() const;
};

// The channel that a byte for the key register names, if it names one.
[[nodiscard]] std::optional<unsigned> keyed_channel(u8 keys);

}  // namespace scarab::debugger::sound

// Turns what the chips were told into what a VGM player must be told to sound the same.
//
// A player's chips start blank, and it can neither reset them nor set an envelope. So a note that
// is under way at the start, or cut off by a reset, is imitated by altered registers until its
// operator is next keyed on.
#pragma once

#include "debugger/sound/takes.hpp"
#include "formats/vgm_writer.hpp"

namespace scarab::debugger::sound {

class VgmLog {
public:
    // It begins with every register of both chips. Muted channels are never keyed on.
    VgmLog(const Take& first, VideoStandard standard, SoundChannels muted);

    void add(const Take& take);
    [[nodiscard]] bool is_full() const { return writer_.is_full(); }
    [[nodiscard]] Bytes finish(const VgmTags& tags) { return writer_.finish(end_ - start_, tags); }

private:
    struct Imitation {
        enum class Kind : u8 { None, Silence, Decay, Sustain };

        Kind kind = Kind::None;
        u32 attenuation = 0;  // that the envelope had come to
    };

    void set_registers(const ym2612::State& chip);
    void resume_notes(const ym2612::State& chip);
    void set_psg(const psg::State& chip);
    void write_fm(u16 address, u8 value);
    void write_keys(u8 value);
    void write_psg(u16 latch, u8 value);
    void reset_fm();
    void imitate(unsigned channel, unsigned op, Imitation imitation);
    void send_keys(unsigned channel, u32 keys);
    void send_frequency(u16 address, u8 high, u8 low);
    // Unless the player has that value already.
    void send(u16 address);
    [[nodiscard]] u8 altered(u16 address) const;

    VgmWriter writer_;
    SoundChannels muted_;
    Ticks start_;
    Ticks end_;
    Ticks now_ = 0;  // in the log
    std::array<u8, 0x200> wanted_{};
    std::array<std::optional<u8>, 0x200> sent_{};
    std::array<u8, 2> latches_{};  // of the usual frequencies, and of channel 3's own
    std::array<u8, fm_channel_count> keys_{};
    std::array<std::array<Imitation, 4>, fm_channel_count> imitations_{};
};

}  // namespace scarab::debugger::sound

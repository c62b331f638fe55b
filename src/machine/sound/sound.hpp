// The console's sound: both chips and the circuit that mixes them.
#pragma once

#include <vector>

#include "base/clock.hpp"
#include "base/fast_paths.hpp"
#include "base/stereo_sample.hpp"
#include "machine/sound/channels.hpp"
#include "machine/sound/mixer.hpp"
#include "psg/chip.hpp"
#include "ym2612/chip.hpp"

namespace scarab {

struct SoundState {
    ym2612::State fm;
    psg::State psg;

    bool operator==(const SoundState&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("fm", self.fm);
        visit("psg", self.psg);
    }
};

// The two CPUs run in turn, so a call may name a time before a chip's present. It then acts at the
// present.
class Sound {
public:
    explicit Sound(SoundState& state);

    // `port` is 0 to 3.
    void write_fm(Ticks now, unsigned port, u8 value) { fm_.write(now, port, value); }
    [[nodiscard]] u8 read_fm(Ticks now, unsigned port) { return fm_.read(now, port); }
    [[nodiscard]] std::optional<u8> fm_status(unsigned port) const { return fm_.status_at(port); }
    [[nodiscard]] Ticks fm_status_steady_until() const { return fm_.status_steady_until(); }
    void reset_fm(Ticks now) { fm_.reset(now); }
    void write_psg(Ticks now, u8 value) { psg_.write(now, value); }

    // Catches both chips up, and replaces `samples` with those finished since the last call: one
    // for each 1008 ticks.
    void finish_frame(Ticks now, std::vector<StereoSample>& samples);

    // Call after assigning to the state. Drops the output that was not yet handed over.
    void state_replaced();

    void set_low_pass(LowPass low_pass) { mixer_.set_low_pass(low_pass); }
    void set_muted(SoundChannels muted);
    void set_fast_paths(FastPaths paths);

    // While off, frames have no samples, and only what the state depends on is computed.
    void set_mixing(bool mixing);

private:
    const SoundState& state_;
    ym2612::Chip fm_;
    psg::Chip psg_;
    Mixer mixer_;
    bool mixing_ = true;
};

}  // namespace scarab

#include "machine/sound/sound.hpp"

#include <algorithm>

namespace scarab {

Sound::Sound(SoundState& state) : state_{state}, fm_{state.fm}, psg_{state.psg} {
    state_replaced();
}

void Sound::finish_frame(Ticks now, std::vector<StereoSample>& samples) {
    fm_.run_to(now);
    psg_.run_to(now);

    // A chip that was written after `now` is ahead, and keeps its surplus for the next frame.
    std::vector<StereoSample>& fm = fm_.samples();
    std::vector<s16>& psg = psg_.samples();
    const auto count = std::min(std::ssize(fm), std::ssize(psg));
    samples.resize(count);
    mixer_.mix(std::span{fm}.first(count), std::span{psg}.first(count), samples);
    fm.erase(fm.begin(), fm.begin() + count);
    psg.erase(psg.begin(), psg.begin() + count);
}

void Sound::set_muted(SoundChannels muted) {
    fm_.set_muted(muted.to_ulong());
    psg_.set_muted(muted.to_ulong() >> first_psg_sound_channel);
}

void Sound::set_fast_paths(FastPaths paths) {
    fm_.set_fast_paths(paths);
    psg_.set_fast_paths(paths);
    mixer_.set_fast_paths(paths);
}

void Sound::set_mixing(bool mixing) {
    if (mixing != mixing_) {
        mixing_ = mixing;
        fm_.set_mixing(mixing);
        psg_.set_mixing(mixing);
        state_replaced();
    }
}

void Sound::state_replaced() {
    const Ticks start = std::max(state_.fm.present, state_.psg.present);
    fm_.restart_output(start);
    psg_.restart_output(start);
}

}  // namespace scarab

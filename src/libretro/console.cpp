#include "libretro/console.hpp"

namespace scarab::libretro {

// A DMA may also have carried the machine into the next picture, whose top is in no state.
bool Console::is_saved_by_replay() const {
    constexpr Ticks surely_blank = 8 * ticks_per_line;
    return !is_between_runs() ||
           (frames_of_run_ > 0 && machine_.state().vdp.clock - last_frame_end_ > surely_blank);
}

void Console::press_reset() {
    frames_of_run_ = frames_handed_out_ = 0;
    machine_.press_reset();
}

const Frame& Console::next_frame(Pads pads) {
    if (is_between_runs()) {
        cheats_.write_ram(machine_);
        run_start_ = machine_.state();
        pads_ = pads;
        run();
    }
    return frames_[frames_handed_out_++];
}

void Console::run() {
    frames_of_run_ = frames_handed_out_ = 0;
    machine_.set_pads(pads_);
    machine_.run_frame(*this);
}

void Console::frame_finished(const Picture& picture, std::span<const StereoSample> sound) {
    Frame& frame =
        frames_of_run_ < std::ssize(frames_) ? frames_[frames_of_run_] : frames_.emplace_back();
    frame.picture = picture;
    frame.sound.assign(sound.begin(), sound.end());
    ++frames_of_run_;
    last_frame_end_ = machine_.state().vdp.clock;
}

s64 Console::frames_played() const {
    return machine_.state().schedule.frame - (frames_of_run_ - frames_handed_out_);
}

void Console::save(SavedState& saved) const {
    saved.machine = is_saved_by_replay() ? run_start_ : machine_.state();
    saved.pads = is_saved_by_replay() ? std::optional{pads_} : std::nullopt;
    saved.frame = frames_played();
}

void Console::load(const SavedState& saved) {
    // Restoring starts the sound's output afresh, which would be heard if it came in every frame.
    const bool is_there = saved.frame == frames_played() &&
                          (is_saved_by_replay() ? saved.pads == pads_ && saved.machine == run_start_
                                                : !saved.pads && saved.machine == machine_.state());
    if (is_there) {
        return;
    }
    machine_.restore(saved.machine);
    frames_of_run_ = frames_handed_out_ = 0;
    if (saved.pads) {
        run_start_ = saved.machine;
        pads_ = *saved.pads;
        run();
        frames_handed_out_ = std::min(saved.frame - run_start_.schedule.frame, frames_of_run_);
    }
}

}  // namespace scarab::libretro

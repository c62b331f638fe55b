// A machine that gives one frame at a time, and can be saved between any two. It keeps no past: the
// front end does its own rewinding.
#pragma once

#include "player/cheats.hpp"
#include "player/frame.hpp"
#include "player/saved_state.hpp"

namespace scarab::libretro {

class Console final : FrameSink {
public:
    Console(std::shared_ptr<const cartridge::Rom> rom, const ConsoleSetup& setup)
        : machine_{std::move(rom), setup} {}

    // It may be edited between runs.
    [[nodiscard]] Machine& machine() { return machine_; }
    // False while there are frames to hand out that a long DMA has finished ahead of time.
    [[nodiscard]] bool is_between_runs() const { return frames_handed_out_ == frames_of_run_; }
    // Then a state holds the start of the last run, and no edit that was made after it.
    [[nodiscard]] bool is_saved_by_replay() const;
    [[nodiscard]] s64 frames_played() const;

    void set_cheats(std::vector<Cheat> cheats) { cheats_.replace(std::move(cheats), machine_); }
    void press_reset();
    // Valid until the next call.
    const Frame& next_frame(Pads pads);

    // Each touches only the state's machine, pads and frame.
    void save(SavedState& saved) const;
    void load(const SavedState& saved);

private:
    void run();
    void frame_finished(const Picture& picture, std::span<const StereoSample> sound) override;

    Machine machine_;
    Cheats cheats_;

    MachineState run_start_;
    Pads pads_;
    std::vector<Frame> frames_;  // their memory is used again
    s64 frames_of_run_ = 0;
    s64 frames_handed_out_ = 0;
    Ticks last_frame_end_ = 0;
};

}  // namespace scarab::libretro

// The present of a game. It moves a run at a time, can be held at any event, and can go back.
//
// The CPUs are straight-line code, so they cannot pause inside an instruction. A hold therefore
// takes a picture of the machine, and going on replays the run from its start.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "player/follower.hpp"
#include "player/frame.hpp"
#include "player/timeline.hpp"

namespace scarab {

class Playhead final : Observer, FrameSink {
public:
    explicit Playhead(std::unique_ptr<Machine> machine) : machine_{std::move(machine)} {}

    // At power-on. Without a follower no past is kept.
    void follow(Follower& follower);

    [[nodiscard]] const Machine& machine() const { return held_at_ ? *still_ : *machine_; }
    [[nodiscard]] const std::optional<Moment>& held_at() const { return held_at_; }
    // Of those that have been handed out.
    [[nodiscard]] s64 frames_played() const;

    // Gives the next frame, which is valid until the next call, or null if the follower held the
    // machine before one ended. A run that has been played or begun keeps the pads that it had.
    const Frame* advance(Pads pads);
    // Hands out at once the frames that a long DMA has finished ahead of time.
    void catch_up_frames() { frames_handed_out_ = frames_.size(); }
    // The last that was handed out, or null.
    [[nodiscard]] const Frame* last_frame() const;

    // The rest need a follower.

    // Drops the future. A reset waits for the end of the run.
    void edit(Change change);
    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    // To the start of a frame no later than the timeline's last.
    void go_to(s64 frame);
    void drop_future();

private:
    enum class Phase : u8 {
        Live,
        Retracing,   // to where it was held
        Travelling,  // the follower hears the flow alone
        Abandoned,   // the rest of a run that was held
    };

    void run(Pads pads, Phase phase);
    void restore(std::shared_ptr<const Keyframe> keyframe);
    void arrive();
    void enter(Phase phase);
    void hold(const Moment& moment);
    [[nodiscard]] Moment present() const;
    [[nodiscard]] const Edit* next_edit_of_run() const;
    bool make_edits(const Moment& moment);

    void notice(const Event& event) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    void frame_finished(const Picture& picture, std::span<const StereoSample> sound) override;

    std::unique_ptr<Machine> machine_;
    std::unique_ptr<Machine> still_;  // shown while held
    std::optional<Moment> held_at_;

    Follower* follower_ = nullptr;
    Timeline timeline_;
    std::shared_ptr<const Keyframe> run_start_;
    std::size_t edits_done_ = 0;

    Phase phase_ = Phase::Live;
    Phase phase_after_retracing_ = Phase::Live;
    Moment retraced_to_;
    s64 destination_ = -1;  // of `go_to`
    Attention own_attention_;

    // The last run's frames: more than one when a DMA held the 68000 for that long.
    std::vector<Frame> frames_;
    std::size_t frames_of_run_ = 0;
    std::size_t frames_handed_out_ = 0;
};

}  // namespace scarab

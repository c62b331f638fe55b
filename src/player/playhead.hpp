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
#include "player/frame_checker.hpp"
#include "player/machine_pool.hpp"
#include "player/saved_state.hpp"
#include "player/timeline.hpp"

namespace scarab {

class Playhead final : Observer, FrameSink {
public:
    // The script's edits and pads come after the state's own. With a budget of zero it keeps no
    // past, and can neither go back nor be saved.
    Playhead(const std::shared_ptr<const cartridge::Rom>& rom, const SavedState& start,
             Script script, std::size_t budget);

    // One with the same timeline, which can travel without moving this. It puts out nothing, and
    // stands nowhere until it is sent somewhere.
    [[nodiscard]] std::unique_ptr<Playhead> fork();

    void follow(Follower& follower);
    // It gives up its follower, and most of its keyframes, until it is taken up again.
    void make_way_for(Playhead& next, std::size_t resting_budget);

    [[nodiscard]] const Machine& machine() const { return held_at_ ? *still_ : *machine_; }
    [[nodiscard]] std::shared_ptr<const Machine> copy_of_machine() const {
        return pool_->copy_of(machine());
    }
    [[nodiscard]] const std::optional<Moment>& held_at() const { return held_at_; }
    [[nodiscard]] Moment present() const;
    [[nodiscard]] s64 run() const { return run_; }
    // While the follower is told of an event. It may then edit, at that moment.
    [[nodiscard]] bool is_in_run() const { return noticed_.has_value(); }
    // For a follower whose attention has changed at an event.
    void attend_anew() { enter(phase_); }
    // Of those that have been handed out.
    [[nodiscard]] s64 frames_played() const;

    // Gives the next frame, which is valid until the next call, or null if the follower held the
    // machine before one ended. A run that has been played or begun keeps the pads that it had.
    const Frame* advance(Pads pads);
    // Hands out at once the frames that a long DMA has finished ahead of time.
    void catch_up_frames() { frames_handed_out_ = frames_.size(); }
    // The last that was handed out, or null.
    [[nodiscard]] const Frame* last_frame() const;

    // The picture that these pads would lead to in some frames. Nothing else comes of it.
    [[nodiscard]] Picture picture_ahead(Pads pads, int frames);

    // What its frames hold. Those that it only passes on its way somewhere hold nothing.
    void set_outputs(Outputs outputs) { outputs_ = outputs; }
    void set_fast_paths(FastPaths paths) { machine_->set_fast_paths(paths); }
    void set_low_pass(LowPass low_pass) { machine_->set_low_pass(low_pass); }
    void set_muted(SoundChannels muted) { machine_->set_muted(muted); }
    void hide_layers(vdp::HiddenLayers hidden) { machine_->hide_layers(hidden); }

    // It drops the future, but for a demo's input. A reset or a cheat waits for the end of the run.
    void edit(Change change);
    [[nodiscard]] std::size_t edits_in_run() const { return edits_done_ - run_start_->edits_done; }
    [[nodiscard]] const std::vector<Cheat>& cheats() const { return cheats_.all(); }

    [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
    [[nodiscard]] bool is_replaying() const { return run_ < timeline_->replay_end(); }
    // To the start of a frame no earlier than the timeline's first.
    void go_to(s64 frame);
    // One that has been played.
    void go_to(const Moment& moment);
    // To the last keyframe at or before a frame, and on from there by one run.
    void return_to(s64 frame);
    void travel() { play({}, Phase::Travelling); }
    void drop_future();
    // Makes the present the root of a new timeline, so that memory does not grow with play. Inside
    // a run, or while frames of a long DMA are still to come, it does nothing.
    void forget_past();
    // Of any frame from the first on. The present then shows what came of it.
    void change_pads(s64 frame, Pads pads);

    // Each without the ROM's identity.
    [[nodiscard]] std::unique_ptr<SavedState> save() const;
    [[nodiscard]] std::unique_ptr<SavedState> save(const Mark& mark) const;
    // The start of the present run, with the edits so far.
    [[nodiscard]] Mark mark() const { return {run_start_, edits_done_}; }
    void set_recording_start(std::optional<Mark> start) {
        timeline_->recording_start = std::move(start);
    }

private:
    enum class Phase : u8 {
        Live,
        Retracing,   // to where it was held
        Travelling,  // the follower hears the flow alone
        Abandoned,   // the rest of a run that was held
    };

    Playhead(std::shared_ptr<MachinePool> pool, const Machine& machine, Timeline timeline);

    void play(Pads pads, Phase phase);
    void restore(std::shared_ptr<const Keyframe> keyframe);
    void hurry_to(s64 frame);
    void arrive();
    void travel_to(const SavedState& saved);
    void make_change(Machine& machine, const Change& change);
    void enter(Phase phase);
    void hold(const Moment& moment);
    [[nodiscard]] const Edit* next_edit_of_run() const;
    [[nodiscard]] Outputs present_outputs() const {
        return hurrying_to_ ? Outputs::none() : outputs_;
    }
    [[nodiscard]] bool was_just_reset() const;
    [[nodiscard]] bool needs_last_run() const;
    bool make_edits(const Moment& moment);

    void notice(const Event& event) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    void frame_finished(const Picture& picture, std::span<const StereoSample> sound) override;

    std::shared_ptr<MachinePool> pool_ = std::make_shared<MachinePool>();  // shared with forks
    std::shared_ptr<Machine> machine_;
    std::shared_ptr<Machine> still_;  // shown while held
    std::unique_ptr<Machine> scout_;  // for `picture_ahead`
    std::optional<Moment> held_at_;
    std::optional<Moment> noticed_;
    Cheats cheats_;
    FrameChecker checker_;
    Outputs outputs_;
    std::optional<s64> hurrying_to_;

    Follower* follower_ = nullptr;
    std::any resting_notes_;
    std::size_t budget_;
    std::optional<Timeline> timeline_;
    s64 run_ = 0;
    std::shared_ptr<const Keyframe> run_start_;  // stays the root if no past is kept
    std::shared_ptr<const Keyframe> last_run_start_;
    std::size_t edits_done_ = 0;

    bool in_run_ = false;
    Phase phase_ = Phase::Live;
    Phase phase_after_retracing_ = Phase::Live;
    std::optional<Moment> sought_;  // where retracing ends, or travelling holds
    s64 sought_frame_ = -1;
    Attention own_attention_;

    // The last run's frames: more than one when a DMA held the 68000 for that long.
    std::vector<Frame> frames_;
    std::size_t frames_of_run_ = 0;
    std::size_t frames_handed_out_ = 0;
};

}  // namespace scarab

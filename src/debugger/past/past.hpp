// A game's past, to be replayed on a machine of its own. The game itself does not move.
//
// Every replay lets the job that it belongs to breathe, and so can end in the job's being unwound.
#pragma once

#include <functional>
#include <memory>

#include "debugger/past/site.hpp"
#include "debugger/running/notes.hpp"
#include "formats/picture.hpp"
#include "player/follower.hpp"
#include "player/timeline.hpp"
#include "vdp/picture/hidden_layers.hpp"

namespace scarab {
class Playhead;
}

namespace scarab::debugger {

class Job;

// The machine as a witness sees it. It is valid during the call.
struct Sight {
    Inspector inspector;
    const PerProcessor<CallStack>& calls;
    // For a flow or an edit, a moment just after it.
    Moment moment;

    [[nodiscard]] const Machine& machine() const { return inspector.machine(); }
};

// Is told what happens in a replay, in order. It may be told of more than it attends to, and must
// not use the `Past` meanwhile.
class Witness {
public:
    // Before each replay, with a blank attention. It may keep the reference, and set
    // `every_instruction` at any event.
    virtual void attend(Attention& /*attention*/, const Machine& /*machine*/) {}
    virtual void notice(const Event& /*event*/, const Sight& /*sight*/) {}
    // Before the call stacks have followed it.
    virtual void flowed(Processor /*cpu*/, const FlowEvent& /*event*/, const Sight& /*sight*/) {}
    // Just before the user's edit, reset or change of cheats is made.
    virtual void edited(const Change& /*change*/, const Sight& /*sight*/) {}

    // Ends the replay under way, and for `search_back` the search.
    bool has_seen_enough = false;

protected:
    ~Witness() = default;
};

// A copy of the machine at some moment. One inside an instruction cannot run on.
struct Scene {
    Moment moment;
    std::shared_ptr<const Machine> machine;
    Notes notes;
    Inspector inspector;
};

class Past final : Follower {
public:
    // Without a job, the work is done at once.
    Past(Playhead& game, const Notes& notes, const SymbolTable& symbols, Job* job);
    ~Past();

    // Where the game stands. The past reaches from the start of `first_run` to there.
    [[nodiscard]] const Scene& present() const { return present_; }
    [[nodiscard]] s64 first_run() const { return timeline().first_frame(); }
    // Otherwise it began with a state, and what came before is not known.
    [[nodiscard]] bool began_at_power_on() const { return first_run() == 0; }
    // Its pads, edits, lag frames and keyframes.
    [[nodiscard]] const Timeline& timeline() const;

    // From the start of the run that frame `from` is in, up to and including the event at `until`.
    void replay(s64 from, const Moment& until, Witness& witness);

    // The one whose picture is on show, or none before the first has ended. A frame runs from the
    // start of vertical blank to the last pixel.
    [[nodiscard]] std::optional<s64> last_frame() const;
    // As far as the present. It starts a frame early, so that the witness hears the `Frame` event
    // that begins `first`, unless the past itself begins there.
    void replay_frames(s64 first, s64 last, Witness& witness);
    // Of a frame that has ended.
    [[nodiscard]] Picture picture_of(s64 frame, vdp::HiddenLayers hidden);

    // Whether anything of interest can have happened in the frames from `first` to before `end`.
    using Filter = std::function<bool(s64 first, s64 end)>;
    // Replays stretches, each forwards and the newest first, until `found` holds after one. They
    // are short at first and grow. False if frame `earliest` or the beginning is reached.
    bool search_back(const Moment& until, Witness& witness, const std::function<bool()>& found,
                     const Filter& filter = {}, s64 earliest = 0);
    // Passes over the stretches in which the machine wrote none of these bytes and the user edited
    // nothing. `start` is without mirrors.
    [[nodiscard]] Filter where_written(Location start, u32 length) const;
    // Passes over those in which that CPU was frozen.
    [[nodiscard]] Filter where_running(Processor cpu) const;

    // Each costs a replay from the nearest keyframe. Those are dense round the latest replay.
    [[nodiscard]] Scene scene_at(const Moment& moment);
    // The instruction of that CPU that is under way at `moment`, or else the last before it.
    [[nodiscard]] std::optional<Site> site_at(Processor cpu, const Moment& moment);

    // For long work that is no replay, such as running a copy of the machine ahead.
    void breathe();
    void set_share(s64 done, s64 whole);

private:
    void replay_from(s64 from, const Moment& until, Witness& witness, bool tells_progress);
    [[nodiscard]] Scene scene_of(const Playhead& playhead, const Notes& notes) const;
    void stand_at(const Moment& moment);
    void attend_to_end();
    [[nodiscard]] bool is_told(const Moment& moment) const;
    [[nodiscard]] Sight sight_at(const Moment& moment) const;

    [[nodiscard]] const Attention& attention() const override { return attention_; }
    bool holds_at(const Event& event) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    void edited(const Edit& edit) override;
    void run_ended(const Machine& machine) override { notes_.run_ended(machine); }
    [[nodiscard]] std::any notes() const override { return notes_; }
    void restore_notes(const std::any& notes) override { notes_ = Notes::in(notes); }

    const SymbolTable& symbols_;
    Job* job_;
    Scene present_;
    s64 frames_played_;
    std::unique_ptr<Playhead> scout_;
    Notes notes_;
    Attention attention_;
    Witness* witness_ = nullptr;
    s64 from_ = 0;
    Moment until_;
};

// For the instruction that is about to run.
[[nodiscard]] Site site_of(Processor cpu, const Sight& sight);

}  // namespace scarab::debugger

// A game's past: keyframes, and all that came from outside. Any moment since its root, which is
// power-on or a loaded state, is a keyframe and a replay. A demo is a future laid out beforehand.
#pragma once

#include <any>
#include <memory>
#include <optional>
#include <vector>

#include "machine/fresh_ram.hpp"
#include "player/cheats.hpp"
#include "player/copy_on_write.hpp"
#include "player/edit.hpp"
#include "player/write_log.hpp"

namespace scarab {

// At the start of a run, before any edit there.
struct Keyframe {
    MachineState state;
    std::shared_ptr<const cartridge::Rom> rom;
    Cheats cheats{};
    FreshRam fresh_ram{};
    std::size_t edits_done = 0;
    std::any notes{};  // a follower's, such as the call stacks

    [[nodiscard]] s64 frame() const { return state.schedule.frame; }
};

// A keyframe, and how many of the timeline's edits belong with it.
struct Mark {
    std::shared_ptr<const Keyframe> keyframe;
    std::size_t edits_done = 0;
};

// What is to happen from the root on.
struct Script {
    std::vector<Pads> pads;  // by frame
    Pads lasting_pads{};     // held after those
    std::vector<Edit> edits;
    std::size_t edits_of_root = 0;  // the first ones, which a loaded state brought
    std::vector<u16> checks;        // what each frame should come to, or fewer
    bool is_replay = false;         // the pads are a demo's, which a player's do not disturb
};

// What came of a frame.
struct FrameOutcome {
    u16 check = 0;
    bool lagged = false;  // the game read neither pad
    u32 lag_count = 0;    // up to and including this one
};

// A copy is cheap, however long the past.
class Timeline {
public:
    Timeline(std::shared_ptr<const Keyframe> root, Script script, std::size_t budget);

    // The others are thinned out by their distance from this one.
    void keep(std::shared_ptr<const Keyframe> keyframe);
    // Whether one would still be kept when the game has got to `present`.
    [[nodiscard]] bool would_keep(s64 frame, s64 present) const;
    void set_budget(std::size_t budget, s64 present);
    void lift_budget() { budget_ = std::numeric_limits<std::size_t>::max(); }
    // The root, for a frame before it.
    [[nodiscard]] std::shared_ptr<const Keyframe> keyframe_at_or_before(s64 frame) const;
    [[nodiscard]] Mark root() const;
    // In bytes, which the budget limits.
    [[nodiscard]] std::size_t size() const;

    [[nodiscard]] s64 first_frame() const { return keyframes_.front()->frame(); }
    // Every frame up to this one has begun.
    [[nodiscard]] s64 last_frame() const { return last_frame_; }
    void reach(s64 frame) { last_frame_ = std::max(last_frame_, frame); }
    // The farthest that the game has stood.
    [[nodiscard]] const Moment& latest() const { return latest_; }
    void stand_at(const Moment& moment, bool by_playing);
    // Rises when what had been played is dropped.
    [[nodiscard]] u64 rewrites() const { return rewrites_; }

    // The pads are decided for each frame before this.
    [[nodiscard]] s64 input_end() const { return first_frame() + std::ssize(script_->pads); }
    [[nodiscard]] Pads pads_in(s64 frame) const;
    // A run that has been played keeps its pads. A new one gets `held`.
    Pads pads_for(s64 run, Pads held);
    [[nodiscard]] std::span<const Edit> edits() const { return script_->edits; }

    // For the frames of a run that has ended.
    void add_outcomes(s64 end_frame, u16 check, bool lagged);
    // From the first frame.
    [[nodiscard]] std::span<const FrameOutcome> outcomes() const { return *outcomes_; }

    // A demo is being replayed in each frame before this.
    [[nodiscard]] s64 replay_end() const { return script_->is_replay ? input_end() - added_ : 0; }
    [[nodiscard]] bool has_checks() const { return !script_->checks.empty(); }
    // The first frame that came to something else than the demo says.
    [[nodiscard]] std::optional<s64> departure() const { return departure_; }

    // For a change at `present`, which is in `frame` and has `edits_done` behind it. Drops what
    // followed from it, and a debugger's later edits.
    void forget_after(const Moment& present, s64 frame, std::size_t edits_done);
    // The same, and the later input too.
    void drop_future(const Moment& present, s64 frame, std::size_t edits_done);
    // After either.
    void insert(std::size_t index, Edit edit);
    // Leaves the later input, and makes all of it a replay.
    void change_pads(s64 frame, Pads pads);

    // Where a recording starts. It moves back if the game takes another way before it.
    std::optional<Mark> recording_start;
    WriteLog writes;

private:
    void meet_budget(s64 present);
    void thin_out(s64 present);

    std::size_t budget_;
    std::vector<std::shared_ptr<const Keyframe>> keyframes_;  // by frame
    s64 spacing_factor_ = 1;                                  // doubles when the budget is met
    s64 last_frame_;
    Moment latest_{.run = last_frame_};
    u64 rewrites_ = 0;
    CopyOnWrite<Script> script_;  // it grows as the game is played
    s64 added_ = 0;               // pads beyond a replay's
    CopyOnWrite<std::vector<FrameOutcome>> outcomes_;
    std::optional<s64> departure_;
};

}  // namespace scarab

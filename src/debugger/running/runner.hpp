// Runs a game towards a goal, keeps its call stacks, and says why it stopped.
#pragma once

#include <optional>

#include "debugger/autopsy/hang.hpp"
#include "debugger/breakpoints/sentry.hpp"
#include "debugger/running/kdebug.hpp"
#include "debugger/running/notes.hpp"
#include "debugger/running/pursuit.hpp"
#include "debugger/running/recent_writes.hpp"
#include "debugger/running/trace.hpp"
#include "debugger/scripting/hooks.hpp"
#include "debugger/scripting/script_host.hpp"
#include "player/player.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger {

class Runner final : Follower {
public:
    Runner(const SymbolTable& symbols, BreakpointList& breakpoints, Log& log)
        : symbols_{symbols}, log_{log}, sentry_{breakpoints, log} {}

    // Of a console that has just been switched on. It stands stopped.
    void take_over(Player& player);
    // For after any change to the breakpoints.
    void breakpoints_changed() { attention_is_stale_ = true; }

    Result<> start(const Goal& goal);
    const Frame* advance(Pads pads);
    void pause();
    // Where it stands, whatever it stopped for.
    void stand_paused() { stand(plain_stop(Stop::Reason::Pause)); }
    void press(Buttons buttons, s64 frames);
    // A reset or cheats. After these two, a game that was running runs on, to no goal.
    void change_between_runs(Change change);
    // For when the playhead has been moved, or another has taken its place.
    void jumped();
    Result<> go_to_frame(s64 frame);
    // It then stands there for the reason that `stop` gives.
    Result<> go_to(const Moment& moment, Stop stop);

    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] const Stop& last_stop() const { return last_stop_; }
    [[nodiscard]] u64 stops() const { return stops_; }
    [[nodiscard]] const CallStack& call_stack(Processor cpu) const { return notes_.calls[cpu]; }
    [[nodiscard]] const Notes& present_notes() const { return notes_; }
    [[nodiscard]] Inspector inspector() const { return {playhead().machine(), symbols_}; }

    void set_attended(bool attended);
    void track_writes(bool wanted);
    [[nodiscard]] const RecentWrites& recent_writes() const { return recent_writes_; }

    int add_hook(const Hook& hook);
    void remove_hook(int id);
    [[nodiscard]] Goal remaining_goal() const { return pursuit_.remainder(frame()); }
    void set_awaited(bool awaited);
    [[nodiscard]] const std::optional<Moment>& replayed_edit_at() const {
        return replayed_edit_at_;
    }

    ScriptHost* script_host = nullptr;
    PadOverride pad_override;  // of the next run to begin
    Processor selected_cpu = Processor::M68k;
    std::optional<Trace> trace;
    HangWatch hang_watch;

private:
    struct Press {
        Buttons buttons;
        s64 first_frame;
        s64 end_frame;
    };

    [[nodiscard]] Playhead& playhead() const { return player_->playhead(); }
    [[nodiscard]] s64 frame() const { return playhead().machine().state().schedule.frame; }
    // A frame that has begun keeps its pads.
    [[nodiscard]] s64 first_open_frame() const { return frame() + (playhead().held_at() ? 1 : 0); }
    [[nodiscard]] bool is_announced(Processor cpu) const;
    [[nodiscard]] Pads with_presses(Pads pads);
    [[nodiscard]] Pads with_override(Pads pads);
    [[nodiscard]] bool is_attended() const { return attended_ || awaited_; }
    void refresh_attention();
    bool fire_hooks(const Event& event);
    void follow_instructions_as_needed();
    void trace_instruction(Processor cpu);
    [[nodiscard]] std::optional<Stop> stop_at(const Event& event);
    [[nodiscard]] std::optional<Stop> stop_between_runs(bool was_frozen) const;
    [[nodiscard]] Stop plain_stop(Stop::Reason reason) const;
    void keep_presses_to_come();
    void stand_anew();
    void go_on_anew();
    void stand(Stop stop);

    [[nodiscard]] const Attention& attention() const override { return attention_; }
    bool holds_at(const Event& event) override;
    void edited(const Edit& edit) override;
    void flowed(Processor cpu, const FlowEvent& event) override;
    [[nodiscard]] std::any notes() const override { return notes_; }
    void restore_notes(const std::any& notes) override { notes_ = Notes::in(notes); }
    void run_ended(const Machine& machine) override { notes_.run_ended(machine); }

    const SymbolTable& symbols_;
    Log& log_;
    Player* player_ = nullptr;

    Sentry sentry_;
    Hooks hooks_;
    Pursuit pursuit_;
    Notes notes_;
    KDebug kdebug_;
    RecentWrites recent_writes_;
    std::vector<Press> presses_;
    Attention attention_;

    bool attention_is_stale_ = true;
    bool attended_ = true;
    bool awaited_ = false;
    bool held_for_script_ = false;
    bool tracks_writes_ = false;
    bool running_ = false;
    std::optional<Processor> halting_;  // it has asked for that, in the instruction under way
    std::optional<Stop> found_stop_;    // during a run
    std::optional<Moment> replayed_edit_at_;
    Stop last_stop_;
    u64 stops_ = 0;
};

}  // namespace scarab::debugger

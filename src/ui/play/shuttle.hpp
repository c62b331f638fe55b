// Moves a game along its timeline: back while a key is held, or to where the scrub bar points.
#pragma once

#include <optional>

#include "debugger/session.hpp"
#include "ui/pacing/seconds.hpp"

namespace scarab::ui {

// The game stands still while it is moved, and runs on afterwards if it was running.
class Shuttle {
public:
    void begin_rewind(debugger::Session& session);
    // For the time of this many frames. It gathers speed.
    void rewind(debugger::Session& session, int frames);
    // A game that runs on does so afresh, unless a demo is being replayed.
    void end_rewind(debugger::Session& session);
    [[nodiscard]] bool is_rewinding() const { return rewound_for_.has_value(); }

    // Between these two the game waits at each place that it is taken to.
    void grasp(debugger::Session& session);
    void let_go(debugger::Session& session);
    [[nodiscard]] bool is_grasped() const { return grasped_; }

    // To the nearest frame that there is. One that has not been played is left to `seek`.
    void go_to(debugger::Session& session, s64 frame);
    // Plays at least one frame towards it. A stop gives it up.
    void seek(debugger::Session& session, Seconds deadline);
    void give_up_seeking(debugger::Session& session);
    [[nodiscard]] std::optional<s64> sought() const { return sought_; }

private:
    void take_hold(debugger::Session& session);
    void run_on_if_free(debugger::Session& session);

    std::optional<int> rewound_for_;  // in frames of the user's time
    std::optional<s64> sought_;
    bool grasped_ = false;
    bool runs_on_ = false;
};

}  // namespace scarab::ui

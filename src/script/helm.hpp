// Shares the game's controls between the user and scripts.
//
// A script's command may send the game somewhere while it is on its way elsewhere. The earlier goal
// is set aside, and taken up again when the script next waits. The user overrules a script: its
// command then rests until the game is let run freely again.
#pragma once

#include <memory>

#include "debugger/commands/console.hpp"

namespace scarab::script {

// A command of a script's.
struct Errand {
    debugger::Console console;
    std::string line;
    std::optional<debugger::Reply> reply{};
};

class Helm {
public:
    explicit Helm(debugger::Session& session) : session_{session} {}

    // Before a script does what may stop or move the game.
    void prepare();
    // The reply comes at once, or when the game has stopped. One that nobody holds is given up.
    void send(const std::shared_ptr<Errand>& errand);
    // What the game is to do when the scripts have had their turn: nothing means to stand still.
    void leave_with(std::optional<debugger::Goal> goal);
    void pause();
    // When the scripts have had their turn.
    void hand_back();

    void steered(debugger::Steering steering, bool by_script);
    void goes_on();
    // Gives the latest errand its reply, if the game has stopped for it.
    void collect();

    [[nodiscard]] bool has_errand() const { return !under_way_.empty(); }
    // While this is true, the steering is the helm's own.
    [[nodiscard]] bool is_at_work() const { return is_at_work_; }

private:
    struct Detour {
        std::weak_ptr<Errand> errand;
        bool is_job = false;
        std::optional<debugger::Goal> earlier;
    };

    void rest();
    void end_detour();
    void start(const debugger::Goal& goal);

    debugger::Session& session_;
    std::vector<Detour> under_way_;
    std::optional<debugger::Goal> resting_;  // what is left of the latest, while it is overruled

    bool is_prepared_ = false;
    std::optional<debugger::Goal> aside_;  // nothing if the game stood still
    bool is_off_course_ = false;
    bool has_started_ = false;
    bool is_at_work_ = false;
};

}  // namespace scarab::script

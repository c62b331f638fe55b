// For a face that has no banner: ends a run when the game has died, performs the autopsy, and takes
// a crashed game back to its last sane instruction.
#pragma once

#include <memory>
#include <optional>

#include "debugger/session.hpp"

namespace scarab::debugger {

class DeathStop {
public:
    // Call it between advances. It gives the autopsy once, when the game has come to stand.
    // Continuing from there passes this death, unless the game has gone further back or been
    // edited.
    [[nodiscard]] std::optional<Autopsy> watch(Session& session);

    bool for_crashes = true;
    bool for_hangs = false;

private:
    void examine_new_alarm(Session& session);
    [[nodiscard]] std::optional<Autopsy> conclude(Session& session, Autopsy autopsy);

    // Shared with the job, which may outlive this.
    std::shared_ptr<std::optional<Autopsy>> awaited_;
    std::optional<Alarm> examined_;
    Moment stood_at_;
    u64 past_revision_ = 0;
};

}  // namespace scarab::debugger

// Decides from a machine's future alone whether its program can ever go on.
#pragma once

#include "debugger/autopsy/hangs/trials.hpp"

namespace scarab::debugger::hangs {

struct Stall {
    enum class Kind : u8 {
        Stopped,   // by STOP, and no interrupt comes
        Idle,      // in a loop without an exit, and no interrupt comes
        Starved,   // handlers take all the time
        Awaiting,  // what the exit tests stays as it is
        Circling,  // it goes round the same values
        Overshot,  // a count has missed the end that it must equal
        Runaway,   // a search has run off the end of the cartridge
    };

    Kind kind{};
    Survey survey;
    Wait wait{};
    Dependence dependence{};
    Slice slice{};  // of all the exits
    u32 pc = 0;     // of the exit's branch, or else of the instruction that waits
    // A healthy program could look the same. See `breaks_habit`.
    bool is_doubtful = false;
};

struct Thoroughness {
    std::vector<int> survey_frames;  // each is tried in turn
    std::size_t most_code = 0;
    int frames_ahead = 0;
    int forced_runs = 0;
};

[[nodiscard]] std::optional<Stall> find_stall(const Footing& footing,
                                              const Thoroughness& thoroughness, Effort& effort);

// Whether this wait kept ending in the frames after `earlier`, or an idle loop had a game in its
// handler then. That settles a doubt.
[[nodiscard]] bool breaks_habit(const Stall& stall, const Footing& earlier, Effort& effort);
inline constexpr int frames_of_habit = 20;

// Whether a machine at another time is caught in the same loop, for the next few frames.
[[nodiscard]] bool is_caught_in(const Stall& stall, const Footing& footing, Effort& effort);

}  // namespace scarab::debugger::hangs

// Replays frames one instruction at a time, and charges every cycle of one CPU to a routine.
#pragma once

#include "debugger/timing/profile.hpp"
#include "debugger/timing/stretch.hpp"
#include "debugger/timing/wait_loops.hpp"

namespace scarab::debugger::timing {

enum class Detail : u8 { Sums, Slices };

// All that it records shares its tree. It serves one ROM with one set of symbols.
class Profiler {
public:
    using Keep = std::function<void(FrameProfile)>;

    Profiler(Processor cpu, Detail detail)
        : cpu_{cpu}, detail_{detail}, finder_{cpu}, judge_{cpu} {}

    // Gives the frames in order. Each begins on the very cycle on which the one before ended.
    void record(Past& past, FrameRange frames, const Keep& keep, const Replaying& how = {});

    [[nodiscard]] Processor cpu() const { return cpu_; }
    [[nodiscard]] const CallTree& tree() const { return tree_; }

private:
    class Clerk;

    Processor cpu_;
    Detail detail_;
    CallTree tree_;
    RoutineFinder finder_;
    LoopJudge judge_;
};

// The first instruction that starts on or after a cycle of that frame, if one starts in the frame.
[[nodiscard]] std::optional<Site> site_at_cycle(Past& past, Processor cpu, s64 frame, s64 cycle);

}  // namespace scarab::debugger::timing

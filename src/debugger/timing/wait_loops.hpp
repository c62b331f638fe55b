// Tells a loop that waits from one that works, by what its instructions do.
#pragma once

#include <span>
#include <unordered_map>

#include "debugger/inspector.hpp"

namespace scarab::debugger::timing {

// An instruction that has run.
struct LoopStep {
    u32 pc = 0;
    u32 stack_pointer = 0;
    u32 opcode = 0;
    u32 mark = 0;  // the caller's own
};

// A turn waits if nothing that it changes has a say in any of its branches, so that only something
// from outside can end the loop. One that polls may count or call meanwhile; one that polls nothing
// must change nothing. Feeding the VDP or a sound chip is work in any case.
class LoopJudge {
public:
    static constexpr std::size_t longest_turn = 64;

    explicit LoopJudge(Processor cpu) : cpu_{cpu} {}

    // The CPU must stand at the start of the next turn.
    [[nodiscard]] bool waits(std::span<const LoopStep> turn, const Inspector& inspector);

private:
    Processor cpu_;
    std::unordered_map<u64, bool> verdicts_;
};

}  // namespace scarab::debugger::timing

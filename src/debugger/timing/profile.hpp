// Where a CPU's cycles went. Each cycle has one use and one routine.
#pragma once

#include <array>

#include "base/clock.hpp"
#include "debugger/timing/routines.hpp"

namespace scarab::debugger::timing {

enum class Use : u8 {
    Work,       // instructions, outside interrupts
    Interrupt,  // the same inside them, and the way in
    Dma,        // held off the bus by one
    Bus,        // the 68000 lost to refresh, the Z80 and the E clock; the Z80 held by the 68000
    Waiting,    // in a wait loop, stopped or frozen
};

inline constexpr std::array all_uses{Use::Work, Use::Interrupt, Use::Dma, Use::Bus, Use::Waiting};

// As JSON spells it.
[[nodiscard]] constexpr const char* use_word(Use use) {
    return std::array{"work", "interrupts", "dma", "bus", "waiting"}[static_cast<unsigned>(use)];
}

[[nodiscard]] constexpr const char* use_title(Use use) {
    return std::array{"Work", "Interrupts", "DMA", "Bus", "Waiting"}[static_cast<unsigned>(use)];
}

[[nodiscard]] constexpr Ticks ticks_per_cycle(Processor cpu) {
    return cpu == Processor::M68k ? ticks_per_m68k_cycle : ticks_per_z80_cycle;
}

// Cycles by their use.
struct Budget {
    std::array<s64, all_uses.size()> cycles{};

    [[nodiscard]] s64& operator[](Use use) { return cycles[static_cast<unsigned>(use)]; }
    [[nodiscard]] s64 operator[](Use use) const { return cycles[static_cast<unsigned>(use)]; }
    // In instructions that do not wait.
    [[nodiscard]] s64 running() const { return (*this)[Use::Work] + (*this)[Use::Interrupt]; }
    [[nodiscard]] s64 total() const;
    Budget& operator+=(const Budget& more);

    bool operator==(const Budget&) const = default;
};

struct NodeCost {
    u32 node = 0;
    s64 calls = 0;
    Budget own;
};

// An unbroken time in one node. Short delays on the bus count as part of it.
struct Slice {
    s64 end = 0;  // in cycles since power-on
    u32 node = 0;
    Use use = Use::Work;
};

struct FrameProfile {
    s64 frame = 0;
    bool is_whole = true;
    s64 start = 0;  // in cycles since power-on
    Budget budget;
    std::vector<NodeCost> costs;
    std::vector<Slice> slices;  // if they were asked for

    // The running cycles of its own code.
    [[nodiscard]] s64 self_of(Routine routine, const CallTree& tree) const;
};

struct CallerCost {
    Routine routine;
    s64 calls = 0;
    s64 total = 0;  // the part of the callee's
};

struct RoutineCost {
    Routine routine;
    s64 calls = 0;
    Budget own;
    // Its running cycles and those of all that it calls, each once. Interrupts are not among them.
    s64 total = 0;
    std::vector<CallerCost> callers;  // the dearest first

    [[nodiscard]] s64 self() const { return own.running(); }
};

// Frames of one call tree, added up.
class ProfileSum {
public:
    void add(const FrameProfile& frame);

    [[nodiscard]] s64 frames() const { return frames_; }
    [[nodiscard]] const Budget& budget() const { return budget_; }
    // The dearest first, by their own running cycles.
    [[nodiscard]] std::vector<RoutineCost> routines(const CallTree& tree) const;

private:
    s64 frames_ = 0;
    Budget budget_;
    std::vector<NodeCost> costs_;  // by node
};

// "1,234,567".
[[nodiscard]] std::string grouped(s64 number);
// "12.3%".
[[nodiscard]] std::string percentage(s64 part, s64 whole);

}  // namespace scarab::debugger::timing

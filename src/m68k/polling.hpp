// What a loop that polls a port makes of the value. Other bits than those it waits for may change
// all the time, as the VDP's horizontal blanking flag does, and must be shown not to matter.
#pragma once

#include <optional>
#include <span>

#include "base/clock.hpp"
#include "m68k/opcode.hpp"

namespace scarab::m68k {

struct LapStep {
    u32 address;
    u16 opcode;
    u16 extension;
    Ticks duration;

    bool operator==(const LapStep&) const = default;
};

struct PollUse {
    u16 tested_bits = 0;  // no others reach a branch
    // An instruction that starts this far into a lap leaves no trace of the lap before.
    Ticks time_to_settle = 0;
};

// The lap begins with the instruction that reads the port. Nothing unless it is made of the few
// that such loops use: moves, masks, bit tests, branches and loads of constant addresses.
[[nodiscard]] std::optional<PollUse> use_of_poll(std::span<const LapStep> lap, Size size);

}  // namespace scarab::m68k

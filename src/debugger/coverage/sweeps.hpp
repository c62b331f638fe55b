// Tells a checksum's reads of the ROM from those that use it.
//
// A sweep is a series of reads by one instruction, each close to the one before. One that is longer
// than any copy to RAM could be, and passes over code that has run, is a checksum. So the marks of
// a sweep are held back for as long as it grows.
#pragma once

#include <unordered_map>
#include <vector>

#include "base/clock.hpp"
#include "debugger/coverage/rom_marks.hpp"

namespace scarab::debugger::coverage {

struct RomSpan {
    u32 offset = 0;
    u32 length = 0;

    [[nodiscard]] u32 end() const { return offset + length; }
    bool operator==(const RomSpan&) const = default;
};

class Sweeps {
public:
    explicit Sweeps(RomMarks& marks) : marks_{marks} {}

    // `reader` is the offset of the instruction, or a number past the end that stands for one in
    // RAM.
    void add(RomSpan read, u32 reader, Ticks now);
    // Gives their marks to those that have stopped growing.
    void settle(Ticks now);

private:
    struct Sweep {
        u32 last = 0;
        u32 low = 0;
        u32 high = 0;
        Ticks grew_at = 0;
        bool passed_code = false;
        bool is_checksum = false;
        std::vector<RomSpan> held_back{};

        [[nodiscard]] u32 extent() const { return high - low; }
    };

    [[nodiscard]] bool seems_checksum(const Sweep& sweep, u32 reader) const;
    void release(Sweep& sweep);

    RomMarks& marks_;
    std::unordered_map<u32, Sweep> sweeps_;  // by reader
};

}  // namespace scarab::debugger::coverage

// What one instruction writes, and what each of its results is made from.
#pragma once

#include <vector>

#include "debugger/origins/holder.hpp"

namespace scarab::debugger {

enum class Role : u8 {
    Data,
    Base,         // of the address that the data was read from
    Index,        // added to that base
    Destination,  // a part of the address that the result is written to
    Condition,    // decides whether it is written, as the flags do for a branch
};

struct Source {
    Holder holder;
    Role role = Role::Data;

    bool operator==(const Source&) const = default;
};

struct Transfer {
    enum class Kind : u8 {
        Constant,  // it has no data source: an immediate, an address in the code, a return address
        Copy,      // of its one data source, which is as wide
        Bitwise,   // each bit comes from the same bit of its data sources
        Step,      // a constant is added to the target itself: ADDQ, DBRA, (a0)+, a push
        Computed,
    };

    Holder target;
    Kind kind = Kind::Computed;
    std::vector<Source> sources;

    // For a part of the target: only the sources, and the parts of them, that it is made from.
    [[nodiscard]] Transfer narrowed_to(const Holder& part) const;
};

// No two targets overlap, and all sources are as they were before the instruction. Memory is at
// the address on that CPU's bus. Only jumps, calls and returns, taken or not, write PC.
using DataFlow = std::vector<Transfer>;

// One for all the transfers that reach into the holder, as both halves of SWAP do.
[[nodiscard]] std::optional<Transfer> transfer_to(const Holder& holder, const DataFlow& flow);

// For the instruction that is about to run, as if it caused no exception.
[[nodiscard]] DataFlow data_flow_of(const Machine& machine, Processor cpu);

}  // namespace scarab::debugger

// Which values each branch of a surveyed program depends on, and which of those change.
#pragma once

#include <set>

#include "base/clock.hpp"
#include "debugger/autopsy/hangs/survey.hpp"
#include "debugger/origins/data_flow.hpp"

namespace scarab::debugger::hangs {

// How far a test for equality is from holding, each time that this has changed.
struct Gap {
    u32 mask = 0;  // of its width
    u32 value = 0;
    u32 step = 0;
    u32 changes = 0;
    bool is_even = true;  // each step was the same
    Ticks first_change = 0;
    Ticks last_change = 0;

    void sample(u32 now, u32 width, Ticks clock);
};

// One result of one instruction, each time that it runs; or a leaf, a value from before the survey.
struct Node {
    Place place{};
    std::size_t transfer = 0;  // its index in the instruction's data flow
    Transfer::Kind kind{};
    std::optional<Holder> leaf{};
    bool is_overwritten = false;  // of a leaf

    std::set<u32> sources{};
    std::set<u32> address_sources{};  // those that say where it loads from
    u32 count = 0;
    u64 inputs = 0;  // a hash of the last
    bool varies = false;

    std::optional<Holder> load{};  // the last memory or port that it read, but for the stack
    u32 load_address = 0;          // on the bus
    bool load_moves = false;
    bool reads_port = false;
    bool lacks_z80_bus = false;
    bool stores = false;   // to memory that is not the stack
    bool outputs = false;  // to video memory or a sound chip
    bool is_indirect_jump = false;

    // It, or something that it depends on, varies or reads a port.
    bool is_live = false;
    bool follows_port = false;

    bool is_linear = false;  // it only moves, adds, subtracts or compares

    u32 gap = 0;  // of a node that sets the 68000's zero flag; zero when it sets it
    u32 gap_mask = 0;
};

using Slice = std::set<u32>;

struct Dependence {
    std::vector<Node> nodes;        // the first stands for none
    std::map<Place, u32> branches;  // conditional and indirect
    std::map<Place, Gap> gaps;      // of the 68000's BEQ, BNE and DBRA

    // Those nodes and all that they depend on.
    [[nodiscard]] Slice slice_of(std::vector<u32> roots) const;
    [[nodiscard]] Slice slice_of(Place branch) const;
    [[nodiscard]] bool any_in(const Slice& slice, bool Node::*property) const;
    // Something that the branch depends on changes.
    [[nodiscard]] bool is_live(Place branch) const;
    [[nodiscard]] bool feeds_itself(u32 node) const;
    // What it loads decides where it loads from next.
    [[nodiscard]] bool follows_links(u32 node) const;
    // The leaves that nothing writes.
    [[nodiscard]] std::vector<Holder> fixed_in(const Slice& slice) const;
};

[[nodiscard]] Dependence dependence_of(const Survey& survey, bool with_z80, Effort& effort);

// A hash of what a transfer is about to read.
[[nodiscard]] u64 inputs_of(const Transfer& transfer, const Machine& machine);

[[nodiscard]] bool points_to_stack(const Holder& holder);

}  // namespace scarab::debugger::hangs

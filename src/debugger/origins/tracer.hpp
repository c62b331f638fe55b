// Walks back from a value to the write that made it, and from there to that write's inputs.
//
// It records each frame that it comes to once, so a step within one takes microseconds.
#pragma once

#include <memory>
#include <span>

#include "debugger/origins/data_flow.hpp"
#include "debugger/past/site.hpp"

namespace scarab::debugger {

class Past;

// A value as an instruction or a DMA read it. `last_write(holder, moment)` is the next step back.
struct Input {
    enum class Store : u8 { Register, Ram, Rom, Port };

    Holder holder;  // without mirrors
    Role role = Role::Data;
    Store store = Store::Register;
    u32 value = 0;
    Moment moment;
};

struct DmaRun {
    enum class Kind : u8 { Transfer, Fill, Copy };

    Kind kind = Kind::Transfer;
    Location source{};  // where it began, unless it is a fill
    Location target{};
    u32 length = 0;  // in bytes
};

// All that one instruction wrote to one place is one write, be it a long or a MOVEM's register.
struct Write {
    enum class Author : u8 {
        Nobody,  // since power-on or the loaded state
        Instruction,
        Exception,  // the entry to one or to an interrupt; `site` caused it, or had to wait
        Dma,        // `site` started it
        Reset,      // of that CPU
        User,
        Cheat,
    };

    Author author = Author::Nobody;
    // From a `Tracer` it has only its moment, CPU, PC and frame, until `Tracer::complete`.
    std::optional<Site> site;
    s64 frame = 0;
    Moment before;  // `last_write(holder, before)` is the write before this one
    struct Position {
        s64 run = 0;
        u32 entry = 0;
    } position;  // for the tracer

    // What was asked about, without mirrors, and its values round the write. Of a range of more
    // than four bytes, it is the part that was written last.
    Holder holder;
    u32 old_value = 0;
    u32 new_value = 0;
    Holder target;  // what was written, which may be more than that or a part of it

    Transfer::Kind kind = Transfer::Kind::Constant;
    std::vector<Input> inputs;  // of the part of the target that is in the holder; data first
    u8 vector = 0;              // of an exception of the 68000
    std::optional<DmaRun> dma;
    // A register's distant past is searched only where keyframes show that it changed. So a later
    // write may have been passed over, if the value was back by the next keyframe.
    bool may_be_superseded = false;

    [[nodiscard]] bool happened() const { return author != Author::Nobody; }
};

class Tracer {
public:
    explicit Tracer(Past& past);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    // The last to any part of the holder, up to and including the event at `moment`. With a site's
    // moment, that is before its instruction. A register is written when its instruction ends.
    [[nodiscard]] Write last_write(const Holder& holder, const Moment& moment);
    // Passes over writes that left it as it was.
    [[nodiscard]] Write last_change(const Holder& holder, const Moment& moment);
    // The one before a write to that holder. Unlike `before`, it tells apart edits at one moment.
    [[nodiscard]] Write previous(const Holder& holder, const Write& write,
                                 bool only_changes = false);

    // That CPU's instruction or interrupt under way at the moment, or else its last in that frame.
    [[nodiscard]] std::optional<Site> site_at(Processor cpu, const Moment& moment);
    // What the instruction at a site was to write, with the inputs, even if it then faulted or
    // froze: PC for a jump, the flags for a comparison. The new values are only right if it ended.
    [[nodiscard]] std::vector<Write> writes_of(const Site& site);

    enum class Stacks : u8 { Whole, AsListed };

    // Adds their labels, instructions, source lines and call stacks. It costs a replay, so ask for
    // all at once.
    void complete(std::span<Site* const> sites, Stacks stacks = Stacks::Whole) const;
    void complete(Write& write) const;

    [[nodiscard]] Past& past() const;
    // A measure of the work done so far, by which to give up a long walk.
    [[nodiscard]] s64 frames_recorded() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace scarab::debugger

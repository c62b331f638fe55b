// What the searches for the culprit of a hang share.
#pragma once

#include "debugger/autopsy/autopsy.hpp"
#include "debugger/autopsy/hangs/onset.hpp"
#include "debugger/autopsy/kinds.hpp"
#include "debugger/origins/tracer.hpp"

namespace scarab::debugger::hangs {

struct Finding {
    AutopsyKind kind{};
    std::string cause;  // a sentence on why the wait cannot end
    std::optional<Site> culprit{};
    std::string deed{};  // what the culprit did, such as "masked interrupts"
    // What else bears on it. Like the culprit's, their sites are complete.
    std::vector<Autopsy::Step> steps{};
};

struct Inquest {
    Past& past;
    const Stall& stall;
    Onset onset;
    Effort& effort;
    Tracer tracer;

    [[nodiscard]] const Inspector& inspector() const { return past.present().inspector; }
    [[nodiscard]] const Moment& present() const { return past.present().moment; }
    [[nodiscard]] const MachineState& state() const;
    // The memory or port that the waiter's exit reads, unless its address keeps changing.
    [[nodiscard]] std::vector<Holder> polled() const;

    // Whether the wait would end from there, if need be with a button.
    [[nodiscard]] bool would_end(const Footing& footing);
    // The branches of that party which, forced their other way, end the wait.
    [[nodiscard]] std::vector<Place> gates_in(Party party);

    using Condition = std::function<bool(const MachineState&)>;
    enum class Counting : u8 { Changes, Writes };
    // The write to one of these ports that made it hold, by the onset if it held then.
    [[nodiscard]] std::optional<Site> who_made(const Condition& holds, Location port, u32 length,
                                               Counting counting = Counting::Changes);

    // The write that made a value, seen through loads, registers and the stack. Its site is bare.
    [[nodiscard]] Write origin_of(const Holder& holder, const Moment& moment);
    // The latest of those of values that do not change during the wait.
    [[nodiscard]] Write latest_origin(const std::vector<Holder>& holders);

    // Makes the write's author the culprit, or says in the cause that it was no instruction.
    [[nodiscard]] Finding blame(Finding finding, Write write) const;
    [[nodiscard]] std::string deed_of(const Write& write) const;
};

// "`name`", or the address where there is no name.
[[nodiscard]] std::string routine_of(const Site& site);
// The innermost interrupt that it runs in.
[[nodiscard]] std::optional<Call> interrupt_of(const Site& site);

// Each gives nothing if the cause is not of its kind.
[[nodiscard]] std::optional<Finding> blame_z80(Inquest& inquest);
[[nodiscard]] std::optional<Finding> blame_interrupts(Inquest& inquest);
[[nodiscard]] std::optional<Finding> blame_ports(Inquest& inquest, const Slice& slice);

[[nodiscard]] Finding blame_mask(Inquest& inquest);
[[nodiscard]] Finding blame_starvation(Inquest& inquest);
[[nodiscard]] Finding blame_awaited_value(Inquest& inquest);
[[nodiscard]] Finding blame_loop(Inquest& inquest);

}  // namespace scarab::debugger::hangs

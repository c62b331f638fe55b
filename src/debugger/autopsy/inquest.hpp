// What the parts of a crash's autopsy share.
#pragma once

#include <set>

#include "debugger/autopsy/autopsy.hpp"
#include "debugger/autopsy/kinds.hpp"
#include "debugger/origins/tracer.hpp"
#include "debugger/past/past.hpp"

namespace scarab::debugger {

// Who is to blame for one bad value or state. Its sites may be bare.
struct Finding {
    std::optional<Site> culprit{};
    // What it did, such as "wrote past `map` into the stack". Without one, a sentence on what is
    // known.
    std::string deed{};
    bool is_guess = false;
    // The value was bad whatever came of it: it was written or read out of bounds.
    bool shows_corruption = false;
    bool is_stack_overflow = false;
    // After the culprit and before the instruction that tripped, oldest first.
    std::vector<Autopsy::Step> carriers{};
};

// The instruction at which things first went visibly wrong.
struct Failure {
    AutopsyKind kind{};
    Site site;
    std::string event;  // what it did, such as "returned to $E0E2E4, where there is no code"
    Finding finding;
};

// A value, and how an instruction came by it.
struct Reading {
    Site reader;
    Input value;
    std::vector<Input> address_parts{};  // registers, for a value in memory
};

[[nodiscard]] Reading reading_of(const Write& write, const Input& value);
[[nodiscard]] std::vector<Input> inputs_as(const Write& write, Role role);

class Inquest {
public:
    explicit Inquest(Past& examined) : past{examined}, tracer{examined} {}

    // These are as they are at the present.
    [[nodiscard]] const Inspector& inspector() const { return past.present().inspector; }
    [[nodiscard]] const Machine& machine() const { return inspector().machine(); }
    [[nodiscard]] u16 opcode_at(const Site& site) const;

    // The label that holds an address of the 68000, or null.
    [[nodiscard]] const Label* object_at(u32 address) const;
    // "`name`", "`name+$4`" or "$FF8004".
    [[nodiscard]] std::string name_of(Location where) const;
    [[nodiscard]] std::string name_of(const Holder& holder) const;
    // "`name`" or "the code at $000412".
    [[nodiscard]] std::string routine_of(const Site& site) const;

    // These look back some seconds, and not at the instruction of `moment` itself.
    [[nodiscard]] std::optional<Site> last_execution(Processor cpu, u32 pc, const Moment& moment);
    [[nodiscard]] bool has_accessed_before(u32 pc, Location where, Direction direction,
                                           const Moment& moment);

    Past& past;
    Tracer tracer;

private:
    friend class Allowance;

    std::set<s64> frames_visited_;
    s64 effort_ = 0;  // of all walks, in frames of plain replay
};

// Limits a walk into the past, in which each new frame costs a replay. All walks of one inquest
// share a second limit, which keeps an autopsy to a few seconds however long the past is.
class Allowance {
public:
    enum class Need : u8 { Culprit, Evidence };

    Allowance(Inquest& inquest, std::size_t frames, Need need = Need::Evidence)
        : inquest_{&inquest}, most_frames_{frames}, need_{need} {}

    // False once it is used up.
    bool spend_on(const Write& write);
    // The register's write before any saves and restores. Nothing if that lies too far back.
    [[nodiscard]] std::optional<Write> real_write(const Holder& holder, const Moment& moment);

private:
    [[nodiscard]] s64 effort_left() const;

    Inquest* inquest_;
    std::size_t most_frames_;
    Need need_;
    std::set<s64> frames_;
    int steps_ = 0;
};

// With only what a `Tracer` gives.
[[nodiscard]] Site bare_site(Processor cpu, const Sight& sight);

}  // namespace scarab::debugger

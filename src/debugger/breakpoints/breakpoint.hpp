#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/flow.hpp"
#include "base/location.hpp"

namespace scarab::debugger {

enum class Trigger : u8 { Execute, Read, Write, Change, Catch };

inline constexpr std::array all_triggers{Trigger::Execute, Trigger::Read, Trigger::Write,
                                         Trigger::Change, Trigger::Catch};

// As commands and the project file spell it.
[[nodiscard]] constexpr std::string_view trigger_name(Trigger trigger) {
    return std::array{"execute", "read", "write", "change",
                      "catch"}[static_cast<unsigned>(trigger)];
}

// Kept as the user wrote it, so that it follows its labels when the ROM is rebuilt.
struct BreakpointSpec {
    Trigger trigger = Trigger::Execute;
    // An address expression, or FILE:LINE. For Catch, an event's name and perhaps its argument.
    std::string where;
    u32 length = 0;  // of a watched range; 0 is the size of a small labelled variable, or else 1
    // An expression, which may also use `hits`, and an event's `address`, `value` and `old`.
    std::string condition;
    s64 from_hit = 1;  // earlier hits are only counted
    // If not empty, it is logged with each {expression} filled in, and the game does not stop.
    std::string message;
    bool enabled = true;
    Processor cpu = Processor::M68k;  // whose registers and addresses the bare names mean
    bool kept = true;                 // in the project; not a guest's or a script's

    bool operator==(const BreakpointSpec&) const = default;
};

struct Breakpoint {
    int id = 0;
    BreakpointSpec spec;
    std::optional<Location> location;  // without mirrors; none for a Catch
    u32 length = 1;
    std::string problem;  // why it is out of action, such as a label that a rebuild removed
    s64 passes = 0;       // whatever the condition said; `hits` in an expression
    s64 hits = 0;
};

struct Catchable {
    std::string_view name;
    std::string_view argument;  // what may follow the name, or empty
    std::string_view help;
};

[[nodiscard]] std::span<const Catchable> catchable_events();

}  // namespace scarab::debugger

// The program's variables: by their C types where DWARF gives them, or else by their labels.
// A `frame` indexes the 68000's `Session::backtrace`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/location.hpp"
#include "base/result.hpp"

namespace scarab::debugger {

class Session;
class SymbolTable;

// A value as it was when it was asked for. It refers to nothing, so it may be kept. All its text is
// printable.
struct Variable {
    std::string name{};  // such as "hp" or "[2]"
    std::string type{};  // as C spells it; empty without one
    std::string text{};  // one line, such as "{x = 1, y = 2}" or "<optimised out>"
    // Names it in `frame`, for `examine` and `assign`; in frame 0 also for a watchpoint. Empty for
    // a member whose name cannot be typed.
    std::string expression{};
    std::size_t frame = 0;
    std::optional<s64> number{};          // of an integer, an enum or a pointer
    std::optional<Location> location{};   // if it lies in memory; without mirrors
    u32 size = 0;                         // in bytes
    std::optional<Location> points_to{};  // for a pointer that is not null
    u32 child_count = 0;                  // members or elements, or those of what it points to
    bool indexed = false;                 // the children are elements
    bool assignable = false;

    bool operator==(const Variable&) const = default;
};

// Parameters first. In inlined code, those of the functions around it follow.
[[nodiscard]] std::vector<Variable> locals(const Session& session, std::size_t frame = 0);
// By name: C's globals and statics, and the labels in work RAM that have no type.
[[nodiscard]] std::vector<Variable> globals(const Session& session);
// With their present values; fewer than `count` where they end.
[[nodiscard]] std::vector<Variable> children(const Session& session, const Variable& parent,
                                             u32 first, u32 count);

// Any expression of the debugger.
[[nodiscard]] Result<Variable> examine(const Session& session, std::string_view expression,
                                       std::size_t frame = 0);

// For text under the pointer in a source file: a C variable comes before a register or a word such
// as `frame`, and a label in work RAM shows what it holds.
[[nodiscard]] Result<Variable> examine_source_text(const Session& session, std::string_view text,
                                                   std::size_t frame = 0);
// Gives the variable as it then is. Only its `name`, `expression` and `frame` are read.
Result<Variable> assign(Session& session, const Variable& variable, std::string_view expression);

// Names of C variables, enumerators or members that could be the last of `line`, which may end in
// a part of one. A name with dots, such as "player.pos", counts as one.
[[nodiscard]] std::vector<std::string> c_completions(const Session& session, std::string_view line);

// The C function whose source made the code there, which may be an inlined one; or empty.
[[nodiscard]] std::string function_at(const Session& session, Location code);
// For a place in the prologue of a C function, where its body starts. Any other stays as it is.
[[nodiscard]] Location after_prologue(const SymbolTable& symbols, Location code);

}  // namespace scarab::debugger

// The console's memories, by the names that BizHawk gives them.
#pragma once

#include "script/api/call.hpp"

namespace scarab::script {

struct Domain {
    enum class Kind : u8 { Space, WorkRam, Z80Ram, Rom };

    std::string_view name;
    Space space;
    Kind kind = Kind::Space;

    [[nodiscard]] u32 size(const debugger::Session& session) const;
    // Of an address of the ROM, where it is when no bank is switched.
    [[nodiscard]] Location place_of(u32 address) const;
};

// The first is the 68000's bus, and the second its RAM.
[[nodiscard]] std::span<const Domain> all_domains();
// Null if there is none.
[[nodiscard]] const Domain* domain_named(std::string_view name);
// That an argument names, or null if it is missing or empty. Any other name is an error.
[[nodiscard]] const Domain* domain_argument(const Call& call, int index);

struct Address {
    const Domain* domain;
    s64 offset;
};

// A number is in the domain that the call has `named`, or else in the `usual` one. Text is an
// address as the debugger takes it, such as a label, and must lie in a named domain.
[[nodiscard]] Address address_at(const Call& call, int index, const Domain* named,
                                 const Domain& usual);
// The same, which must be inside its memory. The 68000's bus is usual.
[[nodiscard]] Location place_at(const Call& call, int index, const Domain* named);

}  // namespace scarab::script

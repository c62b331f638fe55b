// The names of the console's hardware ports, as either CPU sees them.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/location.hpp"

namespace scarab::debugger {

inline constexpr u32 vdp_control_address = 0xC00004;

struct Port {
    std::string_view name;
    u32 address = 0;  // on the 68000's bus
    u32 size = 1;

    // In that space if the port is there, and else in the 68000's.
    [[nodiscard]] Location seen_from(Space space) const;
};

struct PortByte {
    const Port* port = nullptr;
    int offset = 0;  // -1 for the even half of the word that holds a port at an odd address
};

// By address. Z80_RAM is among them, although it is memory.
[[nodiscard]] std::span<const Port> all_ports();

// In any letter case. Null if none.
[[nodiscard]] const Port* find_port(std::string_view name);

// Sees through mirrors, but not through the Z80's bank window.
[[nodiscard]] std::optional<PortByte> port_at(Location where);

}  // namespace scarab::debugger

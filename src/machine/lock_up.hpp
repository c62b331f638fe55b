// A bus cycle that nothing answers freezes both CPUs until reset. Picture and sound go on.
#pragma once

#include <string>

#include "base/fields.hpp"

namespace scarab {

struct LockUp {
    enum class Cause : u8 { None, NoDevice, VdpNotReading, Z80WindowLoop, VdpKeptBusy };

    Cause cause = Cause::None;
    bool by_z80 = false;
    u32 address = 0;  // on the 68000's bus

    [[nodiscard]] bool happened() const { return cause != Cause::None; }
    // One sentence, for a lock-up that has happened.
    [[nodiscard]] std::string describe() const;

    bool operator==(const LockUp&) const = default;

    static void fields(auto& self, auto& visit) {
        visit("cause", self.cause, Between{Cause::None, Cause::VdpKeptBusy});
        visit("by_z80", self.by_z80);
        visit("address", self.address, Bits{24});
    }
};

}  // namespace scarab

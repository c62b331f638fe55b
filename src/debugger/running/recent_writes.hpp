// Which bytes have just been written, for a memory viewer to mark.
#pragma once

#include <array>
#include <vector>

#include "machine/observer.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {

class RecentWrites {
public:
    static void mark(Attention& attention);

    void notice(const Event& event, const Machine& machine);
    void forget() { oldest_ = ++now_; }
    // `where` is without mirrors.
    [[nodiscard]] bool contains(Location where) const;

private:
    static constexpr u32 frames_remembered = 30;

    // When each byte of each memory was written; empty until one is.
    std::array<std::vector<u32>, all_spaces.size()> stamps_;
    u32 now_ = 1;  // rises with each frame and each `forget`
    u32 oldest_ = 1;
};

}  // namespace scarab::debugger

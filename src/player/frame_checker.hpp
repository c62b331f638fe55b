// Sums up what a game can see, as docs/demo-format.md specifies.
#pragma once

#include "formats/checksum.hpp"
#include "machine/state.hpp"

namespace scarab {

class FrameChecker {
public:
    [[nodiscard]] u16 check_of(const MachineState& state);

private:
    RepeatedCrc32 work_ram_;
    RepeatedCrc32 z80_ram_;
    RepeatedCrc32 vram_;
};

}  // namespace scarab

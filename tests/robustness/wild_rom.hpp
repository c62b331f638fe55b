// Cartridges that do what no game would.
#pragma once

#include <random>

#include "base/files.hpp"
#include "player/play_options.hpp"

namespace scarab::robustness {

enum class Wildness : u8 {
    Noise,  // random bytes, with a header's first word and an even entry
    Code,   // runs of random instructions on both CPUs, with registers that point at ports
    Ports,  // random accesses to the VDP, the Z80, both sound chips, the pads and the mappers
};

// But for `Noise`, an exception or the reset button leads on to its next step.
[[nodiscard]] Bytes wild_rom(Wildness wildness, std::mt19937& random);

// Any board, region and devices.
[[nodiscard]] PlayOptions wild_console(std::mt19937& random);

}  // namespace scarab::robustness

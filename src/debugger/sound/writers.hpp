// The code behind a channel: who last wrote to it.
#pragma once

#include "debugger/past/site.hpp"
#include "debugger/sound/chip_write.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::sound {

inline constexpr std::size_t usual_write_count = 12;

struct ChannelWrite {
    ChipWrite write;
    Site site;
};

// Newest first. With `only`, just those to that register of the FM chip.
[[nodiscard]] std::vector<ChannelWrite> last_writes(Past& past, unsigned channel, std::size_t most,
                                                    std::optional<u16> only = {});

}  // namespace scarab::debugger::sound

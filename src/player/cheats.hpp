// The cheats that are in force.
#pragma once

#include <vector>

#include "formats/cheat.hpp"
#include "machine/machine.hpp"

namespace scarab {

class Cheats {
public:
    // Takes the old ones out of the ROM, and puts the new ones in.
    void replace(std::vector<Cheat> cheats, Machine& machine);
    // For the start of each frame.
    void write_ram(Machine& machine) const;

    [[nodiscard]] const std::vector<Cheat>& all() const { return cheats_; }
    // Gives the ROM back what it held, if applied in order.
    [[nodiscard]] std::span<const cartridge::Rom::Patch> undoing() const { return undoing_; }
    // What has been put over them since.
    [[nodiscard]] std::vector<cartridge::Rom::Patch> overwritten_in(
        const cartridge::Rom& rom) const;

private:
    std::vector<Cheat> cheats_;
    std::vector<cartridge::Rom::Patch> patches_;
    std::vector<cartridge::Rom::Patch> undoing_;
};

}  // namespace scarab

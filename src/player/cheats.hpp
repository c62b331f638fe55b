// The cheats that are in force.
#pragma once

#include <memory>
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

    [[nodiscard]] const std::vector<Cheat>& all() const { return lists_->cheats; }
    // Gives the ROM back what it held, if applied in order.
    [[nodiscard]] std::span<const cartridge::Rom::Patch> undoing() const { return lists_->undoing; }

    struct Overwritten {
        u32 address;  // of the 68000
        u8 value;
    };

    // What has been put over them since, wherever a cartridge in that state shows it.
    [[nodiscard]] std::vector<Overwritten> overwritten_in(const cartridge::Rom& rom,
                                                          cartridge::State state) const;

private:
    struct Lists {
        std::vector<Cheat> cheats;
        std::vector<cartridge::Rom::Patch> patches;
        std::vector<cartridge::Rom::Patch> undoing;
    };

    // Every keyframe has a copy of this class.
    std::shared_ptr<const Lists> lists_ = std::make_shared<Lists>();
};

}  // namespace scarab

#include "player/cheats.hpp"

namespace scarab {

namespace {

bool is_in_rom(const Cheat& cheat) {
    return cheat.address < cartridge::address_space;
}

}  // namespace

void Cheats::replace(std::vector<Cheat> cheats, Machine& machine) {
    machine.patch_rom(undoing_);
    undoing_.clear();
    patches_.clear();
    cheats_ = std::move(cheats);
    for (const Cheat& cheat : cheats_) {
        for (u32 offset = 0; is_in_rom(cheat) && offset < cheat.bytes.size(); ++offset) {
            const u32 address = cheat.address + offset;
            undoing_.push_back({address, *machine.rom().at(address)});
            patches_.push_back({address, cheat.bytes[offset]});
        }
    }
    machine.patch_rom(patches_);
}

std::vector<cartridge::Rom::Patch> Cheats::overwritten_in(const cartridge::Rom& rom) const {
    std::vector<cartridge::Rom::Patch> found;
    for (const auto& [address, value] : patches_) {
        if (*rom.at(address) != value) {
            found.push_back({address, *rom.at(address)});
        }
    }
    return found;
}

void Cheats::write_ram(Machine& machine) const {
    for (const Cheat& cheat : cheats_) {
        if (!is_in_rom(cheat)) {
            machine.poke({Space::M68k, cheat.address}, cheat.bytes);
        }
    }
}

}  // namespace scarab

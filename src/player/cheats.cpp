#include "player/cheats.hpp"

namespace scarab {

namespace {

bool is_in_rom(const Cheat& cheat) {
    return cheat.address < cartridge::address_space;
}

}  // namespace

void Cheats::replace(std::vector<Cheat> cheats, Machine& machine) {
    machine.patch_rom(undoing());
    Lists next{std::move(cheats), {}, {}};
    for (const Cheat& cheat : next.cheats) {
        for (u32 index = 0; is_in_rom(cheat) && index < cheat.bytes.size(); ++index) {
            const u32 offset = machine.rom().usual_offset(cheat.address + index);
            next.undoing.push_back({offset, *machine.rom().at(offset)});
            next.patches.push_back({offset, cheat.bytes[index]});
        }
    }
    machine.patch_rom(next.patches);
    lists_ = std::make_shared<Lists>(std::move(next));
}

std::vector<Cheats::Overwritten> Cheats::overwritten_in(const cartridge::Rom& rom,
                                                        cartridge::State state) const {
    const cartridge::Cartridge cartridge{rom, state};
    std::vector<Overwritten> found;
    for (const auto& [offset, value] : lists_->patches) {
        if (const auto address = cartridge.address_of(offset);
            address && *rom.at(offset) != value) {
            found.push_back({*address, *rom.at(offset)});
        }
    }
    return found;
}

void Cheats::write_ram(Machine& machine) const {
    for (const Cheat& cheat : all()) {
        if (!is_in_rom(cheat)) {
            machine.poke({Space::M68k, cheat.address}, cheat.bytes);
        }
    }
}

}  // namespace scarab

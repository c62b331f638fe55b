#include "debugger/digging/rom_pokes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine/machine.hpp"
#include "machine/memory.hpp"
#include "player/player.hpp"

namespace scarab::debugger {

RomEdits::Step pieces_of(std::span<const ByteRun> runs, std::span<const u8> image) {
    RomEdits::Step step;
    for (const ByteRun& run : runs) {
        step.push_back({run.offset, {}, {image.begin() + run.offset, image.begin() + run.end()}});
    }
    return step;
}

RomEdits::Step pieces_of(const Machine& machine, const Poke& poke) {
    RomEdits::Step step;
    for (u32 index = 0; index < poke.bytes.size(); ++index) {
        const Location where = without_mirrors(machine, poke.start + index);
        if (where.space != Space::M68k || where.address >= cartridge::address_space) {
            continue;
        }
        const u32 offset =
            machine.cartridge().target_of(where.address).offset % machine.rom().layout().rom_size;
        if (step.empty() || step.back().offset + step.back().after.size() != offset) {
            step.push_back({offset, {}, {}});
        }
        step.back().after.push_back(poke.bytes[index]);
    }
    return step;
}

Result<std::vector<Poke>> pokes_for(const Machine& machine, const RomEdits::Step& step,
                                    Bytes RomEdits::Piece::*side) {
    std::vector<Poke> pokes;
    for (const RomEdits::Piece& piece : step) {
        u32 offset = piece.offset;
        for (const u8 value : piece.*side) {
            const auto address = machine.cartridge().address_of(offset);
            if (!address) {
                return Error{
                    fmt::format("the game has the ROM's byte ${:06X} switched out now, so "
                                "it cannot be changed",
                                offset)};
            }
            if (pokes.empty() ||
                pokes.back().start.address + pokes.back().bytes.size() != *address) {
                pokes.push_back({{Space::M68k, *address}, {}});
            }
            pokes.back().bytes.push_back(value);
            ++offset;
        }
    }
    return pokes;
}

Bytes image_without_cheats(const Player& player, std::span<const u8> underneath) {
    const cartridge::Rom& rom = player.machine().rom();
    Bytes image{underneath.begin(), underneath.end()};
    const std::size_t size = std::min<std::size_t>(image.size(), rom.layout().rom_size);
    for (u32 page = 0; page < size; page += cartridge::page_size) {
        std::copy_n(rom.at(page), std::min<std::size_t>(cartridge::page_size, size - page),
                    &image[page]);
    }
    for (const Cheat& cheat : player.cheats()) {
        for (u32 index = 0; cheat.address < cartridge::address_space && index < cheat.bytes.size();
             ++index) {
            const u32 offset = rom.usual_offset(cheat.address + index) % image.size();
            image[offset] = underneath[offset];
        }
    }
    return image;
}

}  // namespace scarab::debugger

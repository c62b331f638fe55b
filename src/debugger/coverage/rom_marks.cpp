#include "debugger/coverage/rom_marks.hpp"

#include <algorithm>

#include "machine/machine.hpp"

namespace scarab::debugger {

void RomMarks::merge(std::span<const u8> others) {
    for (u32 offset = 0; offset < others.size(); ++offset) {
        if (others[offset] != 0) {
            add(offset, others[offset]);
        }
    }
}

std::optional<u32> rom_offset_at(const Machine& machine, Location where) {
    if (where.space != Space::M68k || where.address >= cartridge::address_space) {
        return std::nullopt;
    }
    const auto [kind, offset] = machine.cartridge().target_of(where.address);
    return kind == cartridge::Target::Kind::Rom ? std::optional{offset} : std::nullopt;
}

std::optional<Location> place_of_rom_offset(const Machine& machine, u32 offset) {
    const auto address = machine.cartridge().address_of(offset);
    return address ? std::optional{Location{Space::M68k, *address}} : std::nullopt;
}

Bytes rom_bytes_at(const Machine& machine, u32 offset, u32 length) {
    Bytes bytes;
    bytes.reserve(length);
    for (const u32 end = offset + length; offset < end;) {
        const u32 count =
            std::min(end - offset, cartridge::page_size - offset % cartridge::page_size);
        const u8* const first = machine.rom().at(offset);
        bytes.insert(bytes.end(), first, first + count);
        offset += count;
    }
    return bytes;
}

}  // namespace scarab::debugger

#include "debugger/digging/spot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/coverage/rom_marks.hpp"
#include "debugger/past/past.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger::digging {

namespace {

// Addresses from here on are the console's own.
constexpr u32 end_of_rom_names = 0xA00000;

auto with_whole_memory(const Inspector& inspector, const Spot& spot, auto work) {
    return spot.is_rom() ? work(FlatRom{inspector}.bytes())
                         : work(read_from(inspector, spot.at(0), spot.size));
}

}  // namespace

Spot rom_spot(const Inspector& inspector, u32 offset) {
    return {{}, static_cast<u32>(inspector.machine().rom().file().size()), offset};
}

Result<Spot> spot_named(const Inspector& inspector, Location where) {
    const Spot in_rom = rom_spot(inspector, where.address);
    if (where.space == Space::M68k && where.address < std::min(in_rom.size, end_of_rom_names)) {
        return in_rom;
    }
    return spot_seen_at(inspector, where);
}

Result<Spot> spot_seen_at(const Inspector& inspector, Location where) {
    const Location plain = inspector.without_mirrors(where);
    if (plain.space == Space::M68k && plain.address < cartridge::address_space) {
        const auto [kind, offset] = inspector.machine().cartridge().target_of(plain.address);
        if (const Spot spot = rom_spot(inspector, offset);
            kind == cartridge::Target::Kind::Rom && offset < spot.size) {
            return spot;
        }
    } else {
        for (const MemoryArea& area : inspector.memory_areas()) {
            if (area.start.space == plain.space && plain.address - area.start.address < area.size) {
                return Spot{area.start, area.size, plain.address - area.start.address};
            }
        }
    }
    return Error{fmt::format("there is no memory at {}", address_text(where))};
}

std::optional<Location> location_of(const Inspector& inspector, const Spot& spot) {
    return spot.is_rom() ? place_of_rom_offset(inspector.machine(), spot.offset) : spot.name();
}

Bytes read_from(const Inspector& inspector, const Spot& spot, u32 length) {
    length = std::min(length, spot.size - std::min(spot.offset, spot.size));
    const MachineState& state = inspector.machine().state();
    if (length == 0) {
        return {};
    }
    // A viewer reads the large ones in every frame, for which `peek` is too slow.
    if (spot.is_rom()) {
        return rom_bytes_at(inspector.machine(), spot.offset, length);
    }
    const bool is_plain_vram = spot.start.space == Space::Vram && state.vdp.fifo.size == 0;
    if (spot.start.space != Space::M68k && !is_plain_vram) {
        return inspector.peek_range(spot.name(), length);
    }
    const u8* const first =
        is_plain_vram ? &state.vdp.vram[spot.offset] : &state.work_ram[spot.offset];
    return {first, first + length};
}

bool FlatRom::follow(const Inspector& inspector) {
    if (rom_ == inspector.machine().shared_rom()) {
        return false;
    }
    rom_ = inspector.machine().shared_rom();
    const std::span<const u8> file = rom_->file();
    bool is_edited = false;
    for (u32 page = 0; page < file.size(); page += cartridge::page_size) {
        is_edited = is_edited || rom_->at(page) != &file[page];
    }
    edited_ = is_edited ? read_from(inspector, rom_spot(inspector), file.size()) : Bytes{};
    return true;
}

std::span<const u8> FlatRom::bytes() const {
    return rom_ && edited_.empty() ? rom_->file() : edited_;
}

std::vector<packed::Find> scan_rom(const FlatRom& rom, Past& past) {
    return packed::scan(rom.bytes(), [&](std::size_t offset) {
        past.set_share(static_cast<s64>(offset), std::ssize(rom.bytes()));
        past.breathe();
    });
}

Result<packed::Block> unpack_at(const Inspector& inspector, const Spot& spot,
                                packed::Request request) {
    request.offset = spot.offset;
    return with_whole_memory(
        inspector, spot, [&](std::span<const u8> bytes) { return packed::unpack(bytes, request); });
}

std::optional<packed::Format> likely_format(const Inspector& inspector, const Spot& spot) {
    const auto find = with_whole_memory(inspector, spot, [&](std::span<const u8> bytes) {
        return packed::identify(bytes, spot.offset);
    });
    return find ? std::optional{find->format} : std::nullopt;
}

}  // namespace scarab::debugger::digging

// Places in the console's memories, where the ROM is the whole of its file, whatever its banks.
#pragma once

#include <memory>

#include "debugger/inspector.hpp"
#include "formats/packed/scan.hpp"

namespace scarab::cartridge {
class Rom;
}

namespace scarab::debugger {
class Past;
}

namespace scarab::debugger::digging {

struct Spot {
    Location start;  // of the memory
    u32 size = 0;
    u32 offset = 0;

    [[nodiscard]] bool is_rom() const { return start == Location{}; }
    // In the ROM, the address is the offset.
    [[nodiscard]] Location name() const { return start + offset; }
    [[nodiscard]] Spot at(std::size_t place) const {
        return {start, size, static_cast<u32>(place)};
    }
    [[nodiscard]] u32 left() const { return size - offset; }

    bool operator==(const Spot&) const = default;
};

[[nodiscard]] Spot rom_spot(const Inspector& inspector, u32 offset = 0);
// The opposite of `Spot::name`, for an address that the user gives.
Result<Spot> spot_named(const Inspector& inspector, Location where);
// What a CPU finds at that address now.
Result<Spot> spot_seen_at(const Inspector& inspector, Location where);
// The opposite. Nothing while that part of the ROM is switched out.
[[nodiscard]] std::optional<Location> location_of(const Inspector& inspector, const Spot& spot);

// Fewer where the memory ends.
[[nodiscard]] Bytes read_from(const Inspector& inspector, const Spot& spot, u32 length);

// The ROM in one piece, with the edits and cheats that are in force.
class FlatRom {
public:
    FlatRom() = default;
    explicit FlatRom(const Inspector& inspector) { follow(inspector); }

    // Gives whether it has changed.
    bool follow(const Inspector& inspector);
    [[nodiscard]] std::span<const u8> bytes() const;

private:
    std::shared_ptr<const cartridge::Rom> rom_;
    Bytes edited_;  // empty while the file will do
};

// For a job.
[[nodiscard]] std::vector<packed::Find> scan_rom(const FlatRom& rom, Past& past);
// The request's offset is the spot's.
Result<packed::Block> unpack_at(const Inspector& inspector, const Spot& spot,
                                packed::Request request);
// RNC, or else the format that it looks like.
[[nodiscard]] std::optional<packed::Format> likely_format(const Inspector& inspector,
                                                          const Spot& spot);

}  // namespace scarab::debugger::digging

// Where some bytes of video memory came from, back to the ROM where that can be followed.
#pragma once

#include "debugger/origins/why.hpp"
#include "formats/packed/packed.hpp"

namespace scarab::debugger::pixels {

// A packed block that holds the whole tile.
struct Package {
    Location start;
    packed::Format format{};
    Bytes unpacked;
    u32 position = 0;  // of the tile in those
};

struct RomSource {
    Location where;        // on the 68000's bus, as it was read
    u32 offset = 0;        // in the ROM's image
    bool is_copy = false;  // else the value was computed from it, as by some unpackers
    // Where the pointer that read it was last set. For packed data, that is the block's start.
    std::optional<Location> read_from;
    // The bytes round it reached video memory as they lie in the ROM.
    bool is_plain = false;
    std::optional<Package> package{};
};

struct Provenance {
    Chain steps;                     // newest first; the first is the write to video memory
    std::size_t steps_left_out = 0;  // before the last
    std::optional<RomSource> rom;
};

// `whole` is what the holder is a part of, such as its tile.
[[nodiscard]] Provenance provenance_of(Tracer& tracer, const Holder& holder, const Holder& whole,
                                       const Moment& moment);

}  // namespace scarab::debugger::pixels

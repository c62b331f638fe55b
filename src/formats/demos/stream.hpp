// A game's own recording of one pad, as its attract mode plays it.
#pragma once

#include "formats/demos/demo.hpp"

namespace scarab::demos {

struct StreamLayout {
    // From bit 0: a button's letter, 0 or 1 for a bit that never changes, or - for an unused one.
    std::string bits = "UDLRBCAS";
    bool pressed = true;     // the level of a held button's bit
    std::optional<u8> stop;  // the byte that ends it
    bool runs = false;       // Sonic's pairs of buttons and count, in place of a byte a frame
};

// The part of a demo that a stream stands for.
struct StreamPlace {
    std::size_t port = 0;
    std::optional<s64> start;   // the demo's first frame by default
    std::optional<s64> frames;  // at most
};

// Gives `bits` for a layout, with its letters in upper case.
Result<std::string> parse_stream_bits(std::string_view text);

// Errors and warnings give the cause alone.
Result<Demo> parse_stream(std::span<const u8> bytes, const StreamLayout& layout,
                          const StreamPlace& place);
Result<Bytes> stream_bytes(const Demo& demo, const StreamLayout& layout, const StreamPlace& place);

}  // namespace scarab::demos

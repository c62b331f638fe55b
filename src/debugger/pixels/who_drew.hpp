// What put a pixel on the screen.
#pragma once

#include "debugger/origins/answers.hpp"
#include "debugger/pixels/dot.hpp"
#include "debugger/pixels/provenance.hpp"

namespace scarab::debugger::pixels {

struct PixelOrigin {
    int x = 0;
    int y = 0;
    s64 frame = 0;
    Dot dot;
    u16 colour_value = 0;  // in CRAM
    u32 rgb = 0;           // as the picture has it
    // False if the picture shows another colour than the dot's. A write in mid-line or the debug
    // register can do that.
    bool is_certain = true;
    Provenance colour;
    // Neither for the backdrop.
    std::optional<Provenance> pattern;
    std::optional<Provenance> placing;  // of the cell's name, or of the sprite's X
};

// Of the picture on show.
[[nodiscard]] Result<PixelOrigin> who_drew(Past& past, int x, int y);

// A part of the answer, in words.
struct Section {
    enum class Topic : u8 { Tile, Placing, Colour };

    Topic topic = Topic::Colour;
    Answer answer;
};

[[nodiscard]] std::string_view layer_name(LayerKind layer);
// Such as "It is sprite 3, tile $5A1 with priority, colour 7 of line 1 ($0E42)."
[[nodiscard]] std::string summary_of(const PixelOrigin& origin);
[[nodiscard]] std::vector<Section> sections_of(const Past& past, const PixelOrigin& origin);

}  // namespace scarab::debugger::pixels

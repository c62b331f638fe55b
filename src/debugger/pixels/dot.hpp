// What the VDP shows at one dot of a line, and which bytes of its memories make it so.
#pragma once

#include <optional>
#include <vector>

#include "base/integers.hpp"

namespace scarab::vdp {
struct State;
struct Sprites;
}  // namespace scarab::vdp

namespace scarab::debugger::pixels {

enum class LayerKind : u8 { Backdrop, PlaneB, PlaneA, Window, Sprite };
enum class Shade : u8 { Normal, Shadow, Highlight };

// One layer's share of a dot. The backdrop has only a colour.
struct LayerDot {
    LayerKind layer = LayerKind::Backdrop;
    u8 colour = 0;  // in CRAM
    bool has_priority = false;
    u16 name = 0;          // of the cell, or of the whole sprite
    u32 name_address = 0;  // all addresses are in VRAM
    u32 tile = 0;
    u32 tile_address = 0;
    u32 byte_address = 0;
    int sprite = 0;   // its place in the table
    int columns = 1;  // the sprite's size in cells
    int rows = 1;

    [[nodiscard]] bool is_clear() const { return colour % 16 == 0; }
};

struct Dot {
    LayerDot shown;
    Shade shade = Shade::Normal;
    std::optional<LayerDot> shading_sprite;  // one whose colour is an operator
    std::vector<LayerDot> covered;           // the other layers that are not clear here
    bool is_blanked = false;                 // the display, or its first column, is off
};

// `state` is from when the beam is at the dot, and `sprites` from the start of that line.
[[nodiscard]] Dot dot_at(const vdp::State& state, const vdp::Sprites& sprites, u32 line, int x);

}  // namespace scarab::debugger::pixels

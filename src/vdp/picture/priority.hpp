// Which layer shows, and in which shade.
#pragma once

#include "vdp/picture/layer.hpp"
#include "vdp/registers.hpp"

namespace scarab::vdp {

struct Layers {
    Layer plane_a;
    Layer plane_b;
    Layer sprites;
};

// Writes a palette index for each x from `begin` up to `end`, and may write some on either side.
void merge_layers(const Layers& layers, const Registers& registers, int begin, int end,
                  Layer& merged);

}  // namespace scarab::vdp

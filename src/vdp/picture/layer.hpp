#pragma once

#include <array>
#include <cstring>

#include "base/integers.hpp"

namespace scarab::vdp {

inline constexpr int widest_picture = 320;

// Sixteen pixels side by side.
using Pixels = u8 __attribute__((vector_size(16)));
inline constexpr int lanes = sizeof(Pixels);

// One line of a plane or of the sprites, with room for cells that hang over either edge.
class Layer {
public:
    [[nodiscard]] u8* at(int x) { return &pixels_[margin + x]; }
    [[nodiscard]] const u8* at(int x) const { return &pixels_[margin + x]; }

    // In vector stores: as one fill it becomes a string instruction, which is slow to start.
    void clear() {
#pragma GCC unroll 32
        for (int x = -lanes; x < widest_picture + lanes; x += lanes) {
            store(x, Pixels{});
        }
    }

    [[nodiscard]] Pixels load(int x) const {
        Pixels pixels;
        std::memcpy(&pixels, at(x), sizeof pixels);
        return pixels;
    }

    void store(int x, Pixels pixels) {
        std::memcpy(at(x), &pixels, sizeof pixels);
    }

private:
    static constexpr int margin = 32;

    alignas(32) std::array<u8, margin + widest_picture + margin> pixels_{};
};

struct Layers {
    Layer plane_a;
    Layer plane_b;
    Layer sprites;
};

}  // namespace scarab::vdp

#pragma once

namespace scarab::vdp {

// Those that a debugger leaves out of the picture. Their priority still casts or lifts shadow.
struct HiddenLayers {
    bool plane_a = false;
    bool plane_b = false;
    bool window = false;
    bool sprites = false;

    [[nodiscard]] bool any() const { return *this != HiddenLayers{}; }

    bool operator==(const HiddenLayers&) const = default;
};

}  // namespace scarab::vdp

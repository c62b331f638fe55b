// The game's last picture, taken apart.
#pragma once

#include "debugger/video/video_state.hpp"
#include "formats/picture.hpp"
#include "vdp/picture/hidden_layers.hpp"

namespace scarab::debugger::video {

struct Layer {
    const char* word;  // as a command takes it
    const char* title;
    bool vdp::HiddenLayers::*hidden;
};

inline constexpr std::array all_layers{Layer{"a", "Plane A", &vdp::HiddenLayers::plane_a},
                                       Layer{"b", "Plane B", &vdp::HiddenLayers::plane_b},
                                       Layer{"window", "Window", &vdp::HiddenLayers::window},
                                       Layer{"sprites", "Sprites", &vdp::HiddenLayers::sprites}};

// Empty before the first frame.
[[nodiscard]] Picture picture_without(const Session& session, vdp::HiddenLayers hidden);
// When that picture was finished. The game may since have set up the next.
[[nodiscard]] State state_behind_picture(const Session& session);

// A pixel has the number of the first entry of CRAM with its colour. Other colours, from changes
// within the frame, follow those, or if they are many take their place.
[[nodiscard]] Result<IndexedPicture> indexed_screen(const Picture& picture, const State& state);

}  // namespace scarab::debugger::video

// The last picture without some of its layers, for a viewer that asks in every frame.
#pragma once

#include <memory>

#include "formats/picture.hpp"
#include "vdp/picture/hidden_layers.hpp"

namespace scarab {
class Machine;
}

namespace scarab::debugger {
class Session;
}

namespace scarab::debugger::video {

// A machine of its own follows a running game, which costs far less than a replay for each frame.
class LayeredPicture {
public:
    LayeredPicture();
    ~LayeredPicture();

    // Empty if the past has no whole frame.
    [[nodiscard]] const Picture& of(const Session& session, vdp::HiddenLayers hidden);

private:
    [[nodiscard]] bool catch_up(const Session& session);
    void start_following(const Session& session, vdp::HiddenLayers hidden);

    Picture picture_;
    s64 frames_played_ = -1;
    u64 past_revision_ = 0;
    vdp::HiddenLayers hidden_;
    std::unique_ptr<Machine> follower_;
    int frames_followed_ = 0;
};

}  // namespace scarab::debugger::video

#include "debugger/video/layered_picture.hpp"

#include <algorithm>

#include "debugger/session.hpp"
#include "debugger/video/screen.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger::video {

namespace {

// Beyond this a replay is the shorter way.
constexpr s64 most_frames_caught_up = 4;

class FollowedFrames final : public FrameSink {
public:
    explicit FollowedFrames(Picture& picture) : picture_{picture} {}

    void frame_finished(const Picture& picture, std::span<const StereoSample> /*sound*/) override {
        picture_ = picture;
        ++count;
    }

    int count = 0;

private:
    Picture& picture_;
};

}  // namespace

LayeredPicture::LayeredPicture() = default;
LayeredPicture::~LayeredPicture() = default;

const Picture& LayeredPicture::of(const Session& session, vdp::HiddenLayers hidden) {
    const s64 played = session.player().frames_played();
    const bool is_same_course = past_revision_ == session.past_revision() && hidden_ == hidden;
    if (is_same_course && played == frames_played_) {
        return picture_;
    }
    const bool follows = is_same_course && catch_up(session);
    // An interlaced picture needs both its fields.
    if (!follows || frames_followed_ < rows_per_line(picture_)) {
        picture_ = picture_without(session, hidden);
    }
    if (!follows) {
        start_following(session, hidden);
    }
    frames_played_ = played;
    past_revision_ = session.past_revision();
    hidden_ = hidden;
    return picture_;
}

// It knows only the pads, so an edit or a cheat may take it another way.
bool LayeredPicture::catch_up(const Session& session) {
    if (!follower_) {
        return false;
    }
    const Player& player = session.player();
    const s64& frame = follower_->state().schedule.frame;
    const s64 played = player.frames_played();
    if (frame >= played || played - frame > most_frames_caught_up) {
        return false;
    }
    FollowedFrames frames{picture_};
    while (frame < played) {
        follower_->set_pads(player.playhead().timeline().pads_in(frame));
        follower_->run_frame(frames);
    }
    frames_followed_ = std::min(frames_followed_ + frames.count, 2);
    return follower_->state() == player.machine().state();
}

void LayeredPicture::start_following(const Session& session, vdp::HiddenLayers hidden) {
    // A copy from the middle of a run cannot go on.
    follower_ = session.present().progress == 0
                    ? std::make_unique<Machine>(session.player().machine())
                    : nullptr;
    frames_followed_ = 0;
    if (follower_) {
        follower_->set_outputs({.sound = false});
        follower_->hide_layers(hidden);
    }
}

}  // namespace scarab::debugger::video

#include "debugger/timing/stretch.hpp"

#include "debugger/session.hpp"
#include "player/playhead.hpp"

namespace scarab::debugger::timing {

const Timeline& timeline_of(const Session& session) {
    return session.player().playhead().timeline();
}

FrameRange ended_frames(const Session& session) {
    const Timeline& timeline = timeline_of(session);
    return {timeline.first_frame(), timeline.last_frame() - 1};
}

std::optional<s64> frame_in_hand(const Session& session) {
    const Moment present = session.present();
    const bool is_inside = present.progress != 0 && present.kind != Event::Kind::Frame;
    const s64 frame = session.player().frames_played() - (is_inside ? 0 : 1);
    return frame >= ended_frames(session).first ? std::optional{frame} : std::nullopt;
}

bool has_lagged(const Timeline& timeline, s64 frame) {
    const s64 index = frame - timeline.first_frame();
    return index >= 0 && index < std::ssize(timeline.outcomes()) &&
           timeline.outcomes()[index].lagged;
}

// It starts at a keyframe, so that it can breathe all the way.
void FrameWitness::watch(Past& past, FrameRange frames, const Replaying& how) {
    frames_ = frames;
    how_ = &how;
    is_awake_ = false;
    until_ = Moment::end_of(frames.last);
    if (const Moment& latest = past.timeline().latest();
        !how.looks_ahead && latest.is_before(until_)) {
        until_ = latest;
    }
    past.replay(past.timeline().keyframe_at_or_before(frames.first - 1)->frame(), until_, *this);
}

void FrameWitness::attend(Attention& attention, const Machine& machine) {
    attention_ = &attention;
    begin_frame(machine);
}

void FrameWitness::begin_frame(const Machine& machine) {
    frame_ = machine.state().schedule.frame;
    if (!is_awake_ && frame_ >= frames_.first - 1) {
        is_awake_ = true;
        wake(machine);
    }
}

void FrameWitness::notice(const Event& event, const Sight& sight) {
    if (event.kind == Event::Kind::Frame) {
        if (is_awake_) {
            end_frame(sight.machine(), true);
        }
        begin_frame(sight.machine());
    } else if (event.kind == Event::Kind::Line && how_->breathe && !how_->breathe()) {
        has_seen_enough = true;
    } else if (is_awake_) {
        see(event, sight);
        if (sight.moment == until_) {
            end_frame(sight.machine(), false);
        }
    }
}

void FrameWitness::flowed(Processor cpu, const FlowEvent& event, const Sight& sight) {
    if (is_awake_) {
        follow(cpu, event, sight);
    }
}

}  // namespace scarab::debugger::timing

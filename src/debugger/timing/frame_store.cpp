#include "debugger/timing/frame_store.hpp"

#include "debugger/past/job.hpp"
#include "debugger/session.hpp"

namespace scarab::debugger::timing {

namespace {

const Moment& farthest_moment(const Session& session) {
    return timeline_of(session).latest();
}

}  // namespace

FrameFetcher::FrameFetcher() = default;
FrameFetcher::~FrameFetcher() = default;

void FrameFetcher::give_up() {
    job_.reset();
    under_way_ = {};
}

void FrameFetcher::clear() {
    give_up();
    keep_only({}, -1);
}

bool FrameFetcher::fetch(const Session& session, const FrameWish& wish) {
    if (std::exchange(past_revision_, session.past_revision()) != session.past_revision()) {
        clear();
    }
    // A single frame is always finished, or scrubbing would never show one.
    if (job_ && under_way_.count() > 1) {
        const FrameRange next = next_stretch(session, wish);
        const bool lacks_foremost = known(wish.foremost) == Known::No;
        if (wish.game_runs || lacks_foremost || next.empty() || !under_way_.holds(next.first)) {
            give_up();
        }
    }
    const FrameRange resting{under_way_.first, under_way_.last + sampling_interval - 1};
    if (!job_ && !(wish.game_runs && !under_way_.empty() && resting.holds(wish.foremost))) {
        const FrameRange next = next_stretch(session, wish);
        if (!next.empty() && (next != under_way_ || farthest_ != farthest_moment(session))) {
            keep_only(wish.frames, wish.foremost);
            begin(session, next);
        }
    }
    if (!job_) {
        return false;
    }
    if (!job_->advance(wish.slice)) {
        job_.reset();
    }
    return true;
}

FrameRange FrameFetcher::next_stretch(const Session& session, const FrameWish& wish) const {
    const Known foremost = known(wish.foremost);
    const bool has_grown =
        wish.foremost <= ended_frames(session).last || farthest_ != farthest_moment(session);
    if (foremost == Known::No || (foremost == Known::InPart && has_grown)) {
        return {wish.foremost, wish.foremost};
    }
    FrameRange missing = wish.game_runs ? FrameRange{} : wish.frames;
    while (!missing.empty() && known(missing.first) == Known::Whole) {
        ++missing.first;
    }
    while (!missing.empty() && known(missing.last) == Known::Whole) {
        --missing.last;
    }
    return missing;
}

// The replay has its own copy of the timeline, so the game may move meanwhile.
void FrameFetcher::begin(const Session& session, FrameRange frames) {
    under_way_ = frames;
    farthest_ = farthest_moment(session);
    job_ = std::make_unique<Job>("", [this, &session, frames](Job& job) {
        // Being cancelled must not unwind the chips, in whose midst this is called.
        const auto breathe = [&job] {
            try {
                job.breathe();
                return true;
            } catch (...) {
                return false;
            }
        };
        session.glance([&](Past& past) { record(past, frames, {breathe}); });
    });
}

}  // namespace scarab::debugger::timing

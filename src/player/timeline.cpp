#include "player/timeline.hpp"

#include <algorithm>

namespace scarab {

namespace {

constexpr s64 widest_usual_spacing = 240;

// In frames. Each spacing is a multiple of the one before, so thinning only ever removes.
s64 keyframe_spacing(s64 distance, s64 factor) {
    if (distance < 20) {
        return 1;
    }
    if (distance < 300) {
        return 10;
    }
    return distance < 3600 / factor ? 60 : widest_usual_spacing * factor;
}

s64 frame_of(const std::shared_ptr<const Keyframe>& keyframe) {
    return keyframe->frame();
}

template <typename Value>
void keep_first(std::vector<Value>& values, s64 count) {
    values.resize(static_cast<std::size_t>(std::clamp<s64>(count, 0, std::ssize(values))));
}

}  // namespace

Timeline::Timeline(std::shared_ptr<const Keyframe> root, Script script, std::size_t budget)
    : budget_{budget},
      keyframes_{std::move(root)},
      last_frame_{first_frame()},
      script_{std::move(script)} {}

void Timeline::keep(std::shared_ptr<const Keyframe> keyframe) {
    const s64 frame = keyframe->frame();
    const auto place = std::ranges::lower_bound(keyframes_, frame, {}, frame_of);
    if (place == keyframes_.end() || frame_of(*place) != frame) {
        keyframes_.insert(place, std::move(keyframe));
    }
    meet_budget(frame);
}

bool Timeline::would_keep(s64 frame, s64 present) const {
    const s64 spacing = keyframe_spacing(std::abs(present - frame), spacing_factor_);
    return frame / spacing != keyframe_at_or_before(frame)->frame() / spacing;
}

void Timeline::set_budget(std::size_t budget, s64 present) {
    budget_ = budget;
    spacing_factor_ = 1;
    meet_budget(present);
}

void Timeline::meet_budget(s64 present) {
    thin_out(present);
    while (size() > budget_ && widest_usual_spacing * spacing_factor_ <= last_frame_) {
        spacing_factor_ *= 2;
        thin_out(present);
    }
}

// Keeps the first keyframe of each stretch of frames.
void Timeline::thin_out(s64 present) {
    std::size_t kept = 1;
    s64 last_kept = first_frame();
    for (std::size_t i = 1; i < keyframes_.size(); ++i) {
        const s64 frame = frame_of(keyframes_[i]);
        const s64 spacing = keyframe_spacing(std::abs(present - frame), spacing_factor_);
        if (frame / spacing != last_kept / spacing) {
            std::swap(keyframes_[kept++], keyframes_[i]);
            last_kept = frame;
        }
    }
    keyframes_.resize(kept);
}

std::shared_ptr<const Keyframe> Timeline::keyframe_at_or_before(s64 frame) const {
    const auto after = std::ranges::upper_bound(keyframes_, frame, {}, frame_of);
    return after == keyframes_.begin() ? *after : *(after - 1);
}

Mark Timeline::root() const {
    return {keyframes_.front(), script_->edits_of_root};
}

std::size_t Timeline::size() const {
    return keyframes_.size() * sizeof(Keyframe) + script_->pads.capacity() * sizeof(Pads) +
           outcomes_->capacity() * sizeof(FrameOutcome) + writes.size();
}

// Of two events in one tick, the one that play comes to second is the later.
void Timeline::stand_at(const Moment& moment, bool by_playing) {
    if (by_playing ? !moment.is_before(latest_) : latest_.is_before(moment)) {
        latest_ = moment;
    }
}

Pads Timeline::pads_in(s64 frame) const {
    return frame >= first_frame() && frame < input_end() ? script_->pads[frame - first_frame()]
                                                         : script_->lasting_pads;
}

Pads Timeline::pads_for(s64 run, Pads held) {
    if (run >= input_end()) {
        added_ += run + 1 - input_end();
        std::vector<Pads>& pads = script_.edit().pads;
        pads.resize(run - first_frame(), pads.empty() ? Pads{} : pads.back());
        pads.push_back(held == Pads{} ? script_->lasting_pads : held);
    }
    return pads_in(run);
}

void Timeline::add_outcomes(s64 end_frame, u16 check, bool lagged) {
    for (s64 frame = first_frame() + std::ssize(*outcomes_); frame < end_frame; ++frame) {
        const std::size_t index = outcomes_->size();
        if (!departure_ && index < script_->checks.size() && script_->checks[index] != check) {
            departure_ = frame;
        }
        const u32 lag_before = outcomes_->empty() ? 0 : outcomes_->back().lag_count;
        outcomes_.edit().push_back({check, lagged, lag_before + (lagged ? 1 : 0)});
        lagged = true;  // a DMA held the 68000 for the rest
    }
}

void Timeline::forget_after(const Moment& present, s64 frame, std::size_t edits_done) {
    Script& script = script_.edit();
    std::vector<Edit>& edits = script.edits;
    edits.erase(std::remove_if(edits.begin() + static_cast<std::ptrdiff_t>(edits_done), edits.end(),
                               [](const Edit& edit) { return !fits_in_demo(edit.change); }),
                edits.end());
    keyframes_.erase(std::ranges::upper_bound(keyframes_, present.run, {}, frame_of),
                     keyframes_.end());
    keep_first(outcomes_.edit(), present.run - first_frame());
    keep_first(script.checks, present.run - first_frame());
    last_frame_ = frame;
    if (present.is_before(latest_)) {
        latest_ = present;
        ++rewrites_;
    }

    script.edits_of_root = std::min(script.edits_of_root, edits_done);
    if (recording_start && recording_start->keyframe->frame() > present.run) {
        recording_start = keyframes_.size() == 1
                              ? root()
                              : Mark{keyframes_.back(), keyframes_.back()->edits_done};
    } else if (recording_start) {
        recording_start->edits_done = std::min(recording_start->edits_done, edits_done);
    }
}

void Timeline::drop_future(const Moment& present, s64 frame, std::size_t edits_done) {
    Script& script = script_.edit();
    forget_after(present, frame, edits_done);
    keep_first(script.pads, present.run - first_frame() + (present.progress != 0 ? 1 : 0));
    script.edits.resize(edits_done);
    script.lasting_pads = {};
    script.is_replay = false;
}

void Timeline::insert(std::size_t index, Edit edit) {
    Script& script = script_.edit();
    script.edits.insert(script.edits.begin() + static_cast<std::ptrdiff_t>(index), std::move(edit));
}

void Timeline::change_pads(s64 frame, Pads pads) {
    Script& script = script_.edit();
    std::vector<Pads>& all = script.pads;
    const auto index = static_cast<std::size_t>(frame - first_frame());
    all.resize(std::max(all.size(), index + 1), script.lasting_pads);
    all[index] = pads;
    script.is_replay = true;
    added_ = 0;

    const auto later = std::ranges::find_if(
        script.edits, [&](const Edit& edit) { return !edit.moment.is_reached_at({.run = frame}); });
    forget_after({.run = frame}, std::min(frame, last_frame_), later - script.edits.begin());
}

}  // namespace scarab

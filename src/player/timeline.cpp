#include "player/timeline.hpp"

#include <algorithm>

namespace scarab {

namespace {

// In frames. Each spacing is a multiple of the one before, so thinning only ever removes.
s64 keyframe_spacing(s64 distance, s64 widest) {
    if (distance < 20) {
        return 1;
    }
    if (distance < 300) {
        return 10;
    }
    return distance < 3600 ? 60 : widest;
}

s64 frame_of(const std::shared_ptr<const Keyframe>& keyframe) {
    return keyframe->frame();
}

}  // namespace

void Timeline::keep(std::shared_ptr<const Keyframe> keyframe) {
    const s64 frame = keyframe->frame();
    const auto place = std::ranges::lower_bound(keyframes_, frame, {}, frame_of);
    if (place == keyframes_.end() || frame_of(*place) != frame) {
        keyframes_.insert(place, std::move(keyframe));
    }
    thin_out(frame);
    while (keyframes_.size() * sizeof(Keyframe) > budget_ && widest_spacing_ <= last_frame_) {
        widest_spacing_ *= 2;
        thin_out(frame);
    }
}

// Keeps the first keyframe of each stretch of frames.
void Timeline::thin_out(s64 present) {
    std::size_t kept = 1;
    for (std::size_t i = 1; i < keyframes_.size(); ++i) {
        const s64 frame = frame_of(keyframes_[i]);
        const s64 spacing = keyframe_spacing(std::abs(present - frame), widest_spacing_);
        if (frame / spacing != frame_of(keyframes_[kept - 1]) / spacing) {
            std::swap(keyframes_[kept++], keyframes_[i]);
        }
    }
    keyframes_.resize(kept);
}

std::shared_ptr<const Keyframe> Timeline::keyframe_at_or_before(s64 frame) const {
    const auto after = std::ranges::upper_bound(keyframes_, frame, {}, frame_of);
    return after == keyframes_.begin() ? *after : *(after - 1);
}

Pads Timeline::pads_for(s64 run, Pads held) {
    const auto index = static_cast<std::size_t>(run);
    if (index >= pads_.size()) {
        pads_.resize(index, pads_.empty() ? Pads{} : pads_.back());
        pads_.push_back(held);
    }
    return pads_[index];
}

std::size_t Timeline::edits_before(s64 run) const {
    const auto run_of = [](const Edit& edit) { return edit.moment.run; };
    return std::ranges::lower_bound(edits_, run, {}, run_of) - edits_.begin();
}

void Timeline::drop_future(const Moment& present, s64 frame, std::size_t edits_done) {
    const auto runs_begun = static_cast<std::size_t>(present.run + (present.progress != 0 ? 1 : 0));
    pads_.resize(std::min(pads_.size(), runs_begun));
    edits_.resize(edits_done);
    keyframes_.erase(std::ranges::upper_bound(keyframes_, present.run, {}, frame_of),
                     keyframes_.end());
    last_frame_ = frame;
}

}  // namespace scarab

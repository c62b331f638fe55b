#include "ui/pacing/sound_queue.hpp"

#include <algorithm>

namespace scarab::ui {

namespace {

constexpr Seconds full_gain_change = 0.02;

}  // namespace

std::optional<Seconds> SoundQueue::length() const {
    const std::lock_guard lock{mutex_};
    if (dry_) {
        return std::nullopt;
    }
    return static_cast<double>(samples_.size()) / sample_rate_;
}

void SoundQueue::restart(Seconds silence) {
    const std::lock_guard lock{mutex_};
    samples_.assign(static_cast<std::size_t>(silence * sample_rate_), FloatSample{});
    dry_ = false;
}

void SoundQueue::push(std::span<const FloatSample> samples) {
    const std::lock_guard lock{mutex_};
    if (!dry_) {
        samples_.insert(samples_.end(), samples.begin(), samples.end());
    }
}

void SoundQueue::set_gain(float gain) {
    const std::lock_guard lock{mutex_};
    wanted_gain_ = gain;
}

void SoundQueue::pull(std::span<FloatSample> block) {
    const std::lock_guard lock{mutex_};
    const auto gain_step = static_cast<float>(1 / (full_gain_change * sample_rate_));
    for (FloatSample& output : block) {
        FloatSample sample;
        if (!samples_.empty()) {
            sample = samples_.front();
            samples_.pop_front();
        } else if (!dry_) {
            dry_ = true;
            seam_.cut();
        }
        sample = seam_.pass(sample);
        gain_ = std::clamp(wanted_gain_, gain_ - gain_step, gain_ + gain_step);
        output = {std::clamp(sample.left * gain_, -1.0F, 1.0F),
                  std::clamp(sample.right * gain_, -1.0F, 1.0F)};
    }
}

}  // namespace scarab::ui

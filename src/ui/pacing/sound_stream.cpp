#include "ui/pacing/sound_stream.hpp"

#include <samplerate.h>

#include <algorithm>

namespace scarab::ui {

namespace {

constexpr Seconds longest_queue = 0.078;
constexpr Seconds usual_turn = 1.0 / 60;
constexpr float full_scale = 32768;
constexpr int channels = 2;

}  // namespace

SoundStream::SoundStream(SoundQueue& queue)
    : queue_{queue},
      resampler_{src_new(SRC_SINC_FASTEST, channels, nullptr), src_delete},
      seam_{queue.sample_rate()},
      drop_seam_{queue.sample_rate()} {}

void SoundStream::add(std::span<const StereoSample> sound) {
    for (const StereoSample sample : sound) {
        added_.push_back(seam_.pass({sample.left / full_scale, sample.right / full_scale}));
    }
}

void SoundStream::send(double sample_rate) {
    if (added_.empty()) {
        return;
    }
    const Seconds duration = static_cast<double>(added_.size()) / sample_rate;
    double stretch = 1;
    std::optional<Seconds> queued = queue_.length();
    if (queued) {
        stretch = rate_control_.stretch(*queued, duration);
    } else {
        // Silence brings the queue to its usual length at once, however many frames were owed.
        queued = std::max(0.0, RateControl::target + usual_turn - duration);
        queue_.restart(*queued);
        rate_control_.restart();
        src_reset(resampler_.get());
        drop_seam_ = Seam{sample_rate};
    }

    const Seconds room = std::max(0.0, longest_queue - *queued) / stretch;
    const bool overflows = duration > room;
    if (overflows) {
        added_.resize(static_cast<std::size_t>(room * sample_rate));
    }
    for (FloatSample& sample : added_) {
        sample = drop_seam_.pass(sample);
    }
    if (overflows) {
        drop_seam_.cut();
    }
    if (!added_.empty()) {
        resample(queue_.sample_rate() / sample_rate * stretch);
        queue_.push(resampled_);
        added_.clear();
    }
}

void SoundStream::resample(double ratio) {
    // Twice the room that is needed, so that one call takes all the input.
    resampled_.resize(static_cast<std::size_t>(static_cast<double>(added_.size()) * ratio * 2) + 1);
    SRC_DATA data{};
    data.data_in = &added_.front().left;
    data.input_frames = static_cast<long>(added_.size());
    data.data_out = &resampled_.front().left;
    data.output_frames = static_cast<long>(resampled_.size());
    data.src_ratio = ratio;
    src_set_ratio(resampler_.get(), ratio);
    src_process(resampler_.get(), &data);
    resampled_.resize(static_cast<std::size_t>(data.output_frames_gen));
}

}  // namespace scarab::ui

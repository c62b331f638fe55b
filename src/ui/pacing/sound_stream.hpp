// Carries the game's sound to the queue, resampled to the device's rate and clock.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/stereo_sample.hpp"
#include "ui/pacing/rate_control.hpp"
#include "ui/pacing/sound_queue.hpp"

struct SRC_STATE_tag;

namespace scarab::ui {

class SoundStream {
public:
    explicit SoundStream(SoundQueue& queue);

    void add(std::span<const StereoSample> sound);
    // What is added next does not follow on from what came before.
    void cut() { seam_.cut(); }
    // Queues what has been added in this turn of the loop. What does not fit is dropped, so a
    // device that is stalled or absent never holds the game up.
    void send(double sample_rate);

private:
    void resample(double ratio);

    SoundQueue& queue_;
    std::unique_ptr<SRC_STATE_tag, SRC_STATE_tag* (*)(SRC_STATE_tag*)> resampler_;
    RateControl rate_control_;
    Seam seam_;       // between the frames that are added
    Seam drop_seam_;  // where sound was dropped, or follows silence
    std::vector<FloatSample> added_;
    std::vector<FloatSample> resampled_;
};

}  // namespace scarab::ui

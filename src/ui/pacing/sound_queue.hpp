// Sound on its way to the device: the one object that two threads share.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <span>

#include "ui/pacing/seam.hpp"
#include "ui/pacing/seconds.hpp"

namespace scarab::ui {

// A queue that runs dry fades out and then plays nothing until `restart`.
class SoundQueue {
public:
    explicit SoundQueue(double sample_rate) : sample_rate_{sample_rate}, seam_{sample_rate} {}

    [[nodiscard]] double sample_rate() const { return sample_rate_; }
    // Nothing when the queue has run dry.
    [[nodiscard]] std::optional<Seconds> length() const;

    void restart(Seconds silence);
    void push(std::span<const FloatSample> samples);
    // From 0 to 1. The change is gradual.
    void set_gain(float gain);

    // For the device's thread. Always fills the block.
    void pull(std::span<FloatSample> block);

private:
    const double sample_rate_;
    mutable std::mutex mutex_;
    std::deque<FloatSample> samples_;
    bool dry_ = true;
    Seam seam_;
    float gain_ = 0;
    float wanted_gain_ = 1;
};

}  // namespace scarab::ui

// Dynamic rate control: the game and the sound device each follow a clock of their own, and the
// sound is stretched by just enough to keep the queue between them at one length.
#pragma once

#include <algorithm>

#include "ui/pacing/seconds.hpp"

namespace scarab::ui {

class RateControl {
public:
    // What the queue should still hold when more sound arrives.
    static constexpr Seconds target = 0.032;
    static constexpr double greatest_stretch = 0.02;

    // The factor by which to lengthen the next `duration` of sound.
    [[nodiscard]] double stretch(Seconds queued, Seconds duration) {
        shortfall_ += (target - queued - shortfall_) * std::min(1.0, duration / smoothing);
        drift_ = limited(drift_ + shortfall_ * duration / (response * learning));
        return 1 + limited(drift_ + shortfall_ / response);
    }

    // The queue has been refilled. What is known of the two clocks still holds.
    void restart() { shortfall_ = 0; }

private:
    // The device drains the queue in blocks, whose sawtooth must not be heard as vibrato.
    static constexpr Seconds smoothing = 0.25;
    static constexpr Seconds response = 1;
    static constexpr Seconds learning = 5;

    static double limited(double change) {
        return std::clamp(change, -greatest_stretch, greatest_stretch);
    }

    Seconds shortfall_ = 0;
    double drift_ = 0;  // the lasting difference between the clocks
};

}  // namespace scarab::ui

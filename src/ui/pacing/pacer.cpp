#include "ui/pacing/pacer.hpp"

#include <algorithm>
#include <cmath>

namespace scarab::ui {

namespace {

// Displays report whole hertz, so 59 may stand for 59.94.
constexpr double rate_tolerance = 0.02;
// A PAL game (49.70 Hz) on a 50 Hz display needs 0.6%.
constexpr double greatest_speed_change = 0.01;
constexpr double phase_gain = 0.1;
// A longer debt is forgiven: racing through it would be worse than the stall was.
constexpr int most_frames_in_a_turn = 6;

}  // namespace

void Pacer::set_rates(double game_rate, double display_rate) {
    frame_period_ = 1 / game_rate;
    const double refreshes_per_frame = display_rate / game_rate;
    const double whole = std::round(refreshes_per_frame);
    const bool suits = std::abs(refreshes_per_frame - whole) < whole * rate_tolerance;
    refresh_period_ = suits ? 1 / display_rate : 0;
}

int Pacer::frames_due(Seconds now) {
    turn_start_ = now;
    // A frame belongs to the nearest refresh, so jitter cannot push it into the next one.
    const Seconds horizon = now + refresh_period_ / 2;
    Seconds due = due_.value_or(now);
    if (horizon < due) {
        return 0;
    }
    int frames = 1 + static_cast<int>(std::min((horizon - due) / frame_period_, 1e3));
    if (frames > most_frames_in_a_turn) {
        frames = 1;
        due = now;
    }
    if (woken_by_display_ && frames == 1) {
        const Seconds limit = frame_period_ * greatest_speed_change;
        due += std::clamp((now - due) * phase_gain, -limit, limit);
    }
    due_ = due + frames * frame_period_;
    return frames;
}

Seconds Pacer::next_turn(Seconds now) {
    // A turn that lasted one refresh was held by the display. Anything else says nothing about it.
    woken_by_display_ = std::abs(now - turn_start_ - refresh_period_) < refresh_period_ / 4;
    return woken_by_display_ ? now : due_.value_or(now);
}

}  // namespace scarab::ui

// Decides when the game's frames run.
#pragma once

#include <optional>

#include "ui/pacing/seconds.hpp"

namespace scarab::ui {

// Each turn of the window's loop asks `frames_due`, runs them, presents the picture and sleeps
// until `next_turn`. Frames keep to the clock. Where the display refreshes at nearly the game's
// rate, or a multiple of it, and presenting waits for it, the schedule is drawn into step with the
// refreshes, so that no frame is shown twice or dropped.
class Pacer {
public:
    // In hertz. A display rate of 0 means that it is not known.
    void set_rates(double game_rate, double display_rate);
    // After a pause: the time that has passed is not owed.
    void restart() { due_.reset(); }

    [[nodiscard]] int frames_due(Seconds now);
    // `now` is when presenting returned. The result may be in the past.
    [[nodiscard]] Seconds next_turn(Seconds now);

private:
    Seconds frame_period_ = 1.0 / 60;
    Seconds refresh_period_ = 0;  // 0 unless the display suits the game
    std::optional<Seconds> due_;
    Seconds turn_start_ = 0;
    bool woken_by_display_ = false;
};

}  // namespace scarab::ui

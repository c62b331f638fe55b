// Recording demos and video. Each gets a name that no file has, and a notice tells the outcome.
#pragma once

#include "ui/play/deck.hpp"

namespace scarab::ui {

void record_demo(Frontend& frontend, Player::From from);
// Switches the console off and on first.
void record_from_power_on(Frontend& frontend);
void save_demo_so_far(Frontend& frontend);
// Drops the input that lies ahead. A recording then holds the input so far and all that follows.
void take_over(Frontend& frontend, bool records);

void record_video(Frontend& frontend, const char* extension);
// These do nothing unless one is being recorded.
void add_to_video(Frontend& frontend, const Frame& frame);
Result<> finish_video(Frontend& frontend);
Result<> finish_demo(Frontend& frontend);

}  // namespace scarab::ui

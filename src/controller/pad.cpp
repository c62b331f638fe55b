#include "controller/pad.hpp"

#include <algorithm>

namespace scarab::controller {

namespace {

// A six-button pad forgets its count 1.5 ms after TH last rose.
constexpr Ticks count_lifetime = ticks_per_second(VideoStandard::Ntsc) * 15 / 10'000;
constexpr int identifying_phase = 2;
constexpr int extra_buttons_phase = 3;

}  // namespace

int Pad::phase(Ticks now) const {
    return kind == PadKind::SixButton && now - last_th_rise < count_lifetime ? th_rises : 0;
}

void Pad::th_rose(Ticks now) {
    th_rises = static_cast<u8>(std::min(phase(now), extra_buttons_phase) + 1);
    last_th_rise = now;
}

u8 Pad::pins(bool th, Ticks now) const {
    using enum Button;
    const auto pair = [&](Button high, Button low) {
        return (buttons.held(high) ? 0U : 2U) | (buttons.held(low) ? 0U : 1U);
    };
    const int step = phase(now);
    if (th) {
        return pair(C, B) << 4 |
               (step == extra_buttons_phase ? pair(Mode, X) << 2 | pair(Y, Z)
                                            : pair(Right, Left) << 2 | pair(Down, Up));
    }
    switch (step) {
        case identifying_phase: return pair(Start, A) << 4;
        case extra_buttons_phase: return pair(Start, A) << 4 | 0x0F;
        default: return pair(Start, A) << 4 | pair(Down, Up);
    }
}

}  // namespace scarab::controller

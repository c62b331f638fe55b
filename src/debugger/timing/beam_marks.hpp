// A frame's events as marks on a map, whose rows are lines and whose columns are ticks.
#pragma once

#include "debugger/timing/beam_events.hpp"

namespace scarab::debugger::timing {

struct BeamMark {
    BeamEvent::Kind kind{};
    int row = 0;
    int left = 0;
    int right = 0;
    bool is_stretch = false;  // a row's part of what lasts, and not where it starts
};

// By kind.
using BeamFilter = std::array<bool, all_beam_kinds.size()>;

// In the order of painting. Writes that crowd each other become one mark.
[[nodiscard]] std::vector<BeamMark> marks_of(const FrameEvents& frame, const BeamFilter& hidden);

// The one that starts nearest within that reach, or else the last that lasts over that place.
[[nodiscard]] const BeamEvent* event_near(const FrameEvents& frame, const BeamFilter& hidden,
                                          double row, double tick, double row_reach,
                                          double tick_reach);

// The instruction of the frame's first event after the present one's, or of its last before.
[[nodiscard]] std::optional<Site> neighbouring_site(Past& past, const FrameEvents& frame,
                                                    const BeamFilter& hidden, bool later);

// Where the machine's beam is, in ticks since power-on.
[[nodiscard]] Ticks beam_time(const Inspector& inspector);

// The picture as 0xAARRGGBB, dark enough for marks to stand out.
[[nodiscard]] std::vector<u32> dimmed_pixels(const Picture& picture);

}  // namespace scarab::debugger::timing

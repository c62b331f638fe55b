#include "debugger/timing/beam_marks.hpp"

#include <algorithm>
#include <cmath>

#include "machine/machine.hpp"

namespace scarab::debugger::timing {

std::vector<BeamMark> marks_of(const FrameEvents& frame, const BeamFilter& hidden) {
    constexpr std::size_t crowd = 1500;
    const int joining_gap = frame.events.size() > crowd ? 400 : 0;
    std::vector<BeamMark> marks;
    for (const BeamEvent& event : frame.events) {
        if (hidden[static_cast<unsigned>(event.kind)]) {
            continue;
        }
        const auto row = static_cast<int>(event.start / ticks_per_line);
        const auto tick = static_cast<int>(event.start % ticks_per_line);
        if (!marks.empty() && marks.back().kind == event.kind && marks.back().row == row &&
            !marks.back().is_stretch && tick - marks.back().right <= joining_gap) {
            marks.back().right = tick;
        } else {
            marks.push_back({event.kind, row, tick, tick});
        }
        for (Ticks from = event.start; from < event.end;) {
            const Ticks row_start = from - from % ticks_per_line;
            const Ticks until = std::min(event.end, row_start + ticks_per_line);
            marks.push_back({event.kind, static_cast<int>(from / ticks_per_line),
                             static_cast<int>(from - row_start),
                             static_cast<int>(until - row_start), true});
            from = until;
        }
    }
    std::ranges::stable_sort(marks, {}, [](const BeamMark& mark) {
        return mark.is_stretch
                   ? (mark.kind == BeamEvent::Kind::BusRequest ? 0 : 1)
                   : (mark.kind < BeamEvent::Kind::Dma && mark.kind != BeamEvent::Kind::Interrupt
                          ? 2
                          : 3);
    });
    return marks;
}

const BeamEvent* event_near(const FrameEvents& frame, const BeamFilter& hidden, double row,
                            double tick, double row_reach, double tick_reach) {
    const auto time = static_cast<Ticks>(std::floor(row) * ticks_per_line + tick);
    const BeamEvent* nearest = nullptr;
    const BeamEvent* lasting = nullptr;
    double least = 1;
    for (const BeamEvent& event : frame.events) {
        if (hidden[static_cast<unsigned>(event.kind)]) {
            continue;
        }
        const Ticks own_row = event.start / ticks_per_line;
        const double down = (own_row + 0.5 - row) / row_reach;
        const double across = (event.start % ticks_per_line - tick) / tick_reach;
        if (const double distance = down * down + across * across; distance <= least) {
            least = distance;
            nearest = &event;
        }
        lasting = event.start <= time && time < event.end ? &event : lasting;
    }
    return nearest != nullptr ? nearest : lasting;
}

std::optional<Site> neighbouring_site(Past& past, const FrameEvents& frame,
                                      const BeamFilter& hidden, bool later) {
    const Moment now = past.present().moment;
    const s64 count = std::ssize(frame.events);
    for (s64 step = 0; step < count; ++step) {
        const BeamEvent& event = frame.events[later ? step : count - 1 - step];
        if (!event.cause || hidden[static_cast<unsigned>(event.kind)] ||
            !(later ? now.is_before(event.cause->moment) : event.cause->moment.is_before(now))) {
            continue;
        }
        // The instruction that is about to run may itself cause several.
        if (auto site = past.site_at(event.cause->cpu, event.cause->moment);
            site && (!later || now.is_before(site->moment))) {
            return site;
        }
    }
    return std::nullopt;
}

Ticks beam_time(const Inspector& inspector) {
    const MachineState& state = inspector.machine().state();
    return std::max(state.m68k.clock, state.vdp.clock);
}

std::vector<u32> dimmed_pixels(const Picture& picture) {
    std::vector<u32> pixels = picture.pixels;
    for (u32& pixel : pixels) {
        pixel = 0xFF0C0C0C + (pixel >> 2 & 0x3F3F3F);
    }
    return pixels;
}

}  // namespace scarab::debugger::timing

// What the viewers of time share: the frames that they look at, and a chart with a bar for each.
#pragma once

#include <functional>

#include "debugger/timing/frame_store.hpp"
#include "debugger/timing/profiler.hpp"
#include "ui/panels/panel.hpp"

namespace scarab::ui {

using debugger::timing::FrameRange;

[[nodiscard]] ImU32 colour_of_use(debugger::timing::Use use);

// The `count` frames up to the game's. It stays while a stopped game moves inside it.
[[nodiscard]] FrameRange slid_window(const PanelContext& context, FrameRange window, s64 count);

// One slice, which is short while the game runs. The window draws again until all has come.
void fetch_frames(const PanelContext& context, debugger::timing::FrameFetcher& store,
                  FrameRange frames, s64 foremost, std::chrono::microseconds slice_when_stopped);

// The profiles of the selected CPU, which start afresh with another CPU or other symbols.
class LiveProfiles {
public:
    explicit LiveProfiles(debugger::timing::Detail detail);

    // Returns whether all was dropped.
    bool follow(const debugger::Session& session);
    [[nodiscard]] const debugger::timing::CallTree& tree() const { return profiler_->tree(); }

private:
    debugger::timing::Detail detail_;
    std::optional<debugger::timing::Profiler> profiler_;
    u64 revision_ = 0;
    u64 past_revision_ = 0;
    u64 symbols_ = 0;

public:
    debugger::timing::FrameStore<debugger::timing::FrameProfile> store;  // last: it uses the others
};

// The last frame is at the right edge.
class FrameChart {
public:
    FrameChart(const Box& box, FrameRange window, s64 places);

    [[nodiscard]] Box column(FrameRange frames) const;
    // The nearest to the pointer.
    [[nodiscard]] s64 pointed() const;
    [[nodiscard]] bool is_hovered() const { return hovered_; }

    // `paint` gets each bar's box. Where frames share a pixel, the greatest stands for them. While
    // the game runs, a sample stands dimly for the frames after it.
    template <typename Value>
    void paint_bars(const std::map<s64, Value>& frames, bool is_sampled, auto size_of,
                    auto paint) const {
        const auto end = frames.upper_bound(window_.last);
        for (auto frame = frames.lower_bound(window_.first); frame != end;) {
            const s64 first = frame->first;
            const Value* greatest = &frame->second;
            for (; frame != end && frame->first < first + frames_in_a_pixel_; ++frame) {
                greatest = size_of(frame->second) > size_of(*greatest) ? &frame->second : greatest;
            }
            const s64 after = std::min(first + frames_in_a_pixel_, window_.last + 1);
            const s64 next = frame != end ? frame->first : window_.last + 1;
            if (is_sampled && next > after) {
                paint(*greatest, column({after, next - 1}), 0.4F);
            }
            paint(*greatest, column({first, after - 1}), 1.0F);
        }
    }

private:
    Box box_;
    FrameRange window_;
    s64 places_;
    s64 frames_in_a_pixel_;
    bool hovered_;
};

// From `low` to `high` of a bar's height, counted from its foot.
void fill_bar(const Box& bar, float low, float high, ImU32 colour);
// A coloured square and its words, at the left of a strip. Gives their box.
Box paint_key(Strip& strip, ImU32 colour, std::string_view text, ImU32 text_colour = colour::muted);

// Stops the game where that frame has just ended.
void go_to_end_of_frame(PanelContext& context, s64 frame);

}  // namespace scarab::ui

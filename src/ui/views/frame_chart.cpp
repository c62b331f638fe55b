#include "ui/views/frame_chart.hpp"

#include <SDL_events.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace scarab::ui {

namespace timing = debugger::timing;

ImU32 colour_of_use(timing::Use use) {
    return std::array{colour::green, colour::violet, colour::orange, colour::faint,
                      colour::raised}[static_cast<unsigned>(use)];
}

FrameRange slid_window(const PanelContext& context, FrameRange window, s64 count) {
    const FrameRange ended = timing::ended_frames(context.session);
    const s64 frame = std::min(timing::frame_in_hand(context.session).value_or(-1), ended.last);
    const bool stays = !context.frontend.is_running() && window.holds(frame) &&
                       window.last <= ended.last && window.last - count < frame;
    const s64 last = stays ? window.last : frame;
    return {std::max(ended.first, last - count + 1), last};
}

void fetch_frames(const PanelContext& context, timing::FrameFetcher& store, FrameRange frames,
                  s64 foremost, std::chrono::microseconds slice_when_stopped) {
    constexpr std::chrono::microseconds slice_when_running{300};
    constexpr std::chrono::microseconds longest_slice{40'000};
    const bool runs = context.frontend.is_running();
    // The slices are for 60 turns a second. A slower window gives the same share of its time.
    const int turns = std::clamp(static_cast<int>(ImGui::GetIO().DeltaTime * 60), 1, 8);
    const auto slice =
        std::min(turns * (runs ? slice_when_running : slice_when_stopped), longest_slice);
    const timing::FrameWish wish{frames, foremost, runs, slice};
    if (store.fetch(context.session, wish) && !runs) {
        // A window whose game stands still draws only after an event.
        SDL_Event wake{};
        wake.type = SDL_USEREVENT;
        SDL_PushEvent(&wake);
    }
}

LiveProfiles::LiveProfiles(timing::Detail detail)
    : detail_{detail},
      store{[this](debugger::Past& past, FrameRange frames, const timing::Profiler::Keep& keep,
                   const timing::Replaying& how) { profiler_->record(past, frames, keep, how); }} {}

bool LiveProfiles::follow(const debugger::Session& session) {
    bool is_stale = !profiler_ || profiler_->cpu() != session.cpu() ||
                    past_revision_ != session.past_revision();
    if (is_stale || revision_ != session.revision()) {
        const u64 symbols = timing::fingerprint_of(session.symbols());
        is_stale |= std::exchange(symbols_, symbols) != symbols;
        revision_ = session.revision();
        past_revision_ = session.past_revision();
    }
    if (is_stale) {
        store.clear();
        profiler_.emplace(session.cpu(), detail_);
    }
    return is_stale;
}

FrameChart::FrameChart(const Box& box, FrameRange window, s64 places)
    : box_{box},
      window_{window},
      places_{places},
      frames_in_a_pixel_{static_cast<s64>(std::ceil(places / std::max(box.size.x, 1.0F)))} {
    ImGui::SetCursorScreenPos(box.corner);
    ImGui::InvisibleButton("frames", {std::max(box.size.x, 1.0F), std::max(box.size.y, 1.0F)});
    hovered_ = !window.empty() && ImGui::IsItemHovered();
}

Box FrameChart::column(FrameRange frames) const {
    const float width = box_.size.x / places_;
    const auto edge = [&](s64 frame) {
        return std::round(box_.at(1, 0).x - (window_.last + 1 - frame) * width);
    };
    const float left = edge(frames.first);
    const float gap = width >= 4 ? 1 : 0;
    return {{left, box_.corner.y},
            {std::max(edge(frames.last + 1) - left - gap, 1.0F), box_.size.y}};
}

s64 FrameChart::pointed() const {
    const float from_right = (box_.at(1, 0).x - ImGui::GetMousePos().x) / box_.size.x;
    const auto back = static_cast<s64>(std::clamp(from_right, 0.0F, 1.0F) * places_);
    return std::max(window_.first, window_.last - back);
}

void fill_bar(const Box& bar, float low, float high, ImU32 colour) {
    const float top = std::round(bar.at(0, 1 - high).y);
    const float foot = std::round(bar.at(0, 1 - low).y);
    if (foot > top) {
        fill({{bar.corner.x, top}, {bar.size.x, foot - top}}, colour);
    }
}

Box paint_key(Strip& strip, ImU32 colour, std::string_view text, ImU32 text_colour) {
    const FontScope small{Font::Small};
    const Box box = strip.take_left(text_size(text).x + points(20));
    const ImVec2 start = box.at(0, 0.5F);
    fill(anchored({start.x + points(2), start.y}, {0, 0.5F}, points(8, 8)), colour, points(2));
    paint_text(*ImGui::GetWindowDrawList(), {start.x + points(14), start.y}, {0, 0.5F}, text_colour,
               text);
    return box;
}

void go_to_end_of_frame(PanelContext& context, s64 frame) {
    context.session.pause();
    context.frontend.report(context.session.go_to_frame(frame + 1));
    context.desk.follow(context.session, true);
}

}  // namespace scarab::ui

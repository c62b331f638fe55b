#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "debugger/timing/beam_marks.hpp"
#include "ui/host/texture.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/frame_chart.hpp"

namespace scarab::ui {

namespace {

namespace timing = debugger::timing;
using timing::BeamEvent;
using timing::FrameEvents;

constexpr s64 frames_of_dma_load = 60;

struct BeamKindLook {
    const char* title;
    const char* tip;
    ImU32 colour;
};

constexpr std::array<BeamKindLook, timing::all_beam_kinds.size()> beam_kind_looks{{
    {"Interrupt", "Where a handler begins", colour::violet},
    {"Register", "Writes to the VDP's registers", colour::gold},
    {"VRAM", "A CPU's writes to VRAM", colour::green},
    {"CRAM", "A CPU's writes of colours", colour::red},
    {"VSRAM", "A CPU's writes of vertical scroll", colour::text},
    {"DMA", "Transfers, fills and copies, for as long as they last", colour::orange},
    {"Z80", "Requests for the Z80's bus, until it is given back", colour::blue},
}};

const BeamKindLook& look_of_kind(BeamEvent::Kind kind) {
    return beam_kind_looks[static_cast<unsigned>(kind)];
}

// Where a frame's rows and ticks lie on the screen. Most happens in vertical blank, so its rows are
// taller.
struct BeamMap {
    static constexpr double blank_row_height = 2.5;

    Box box;
    double blank_rows = 0;
    double picture_rows = 1;

    // In pixels.
    [[nodiscard]] double row_height(bool in_blank) const {
        return (in_blank ? blank_row_height : 1) * box.size.y /
               (blank_rows * blank_row_height + picture_rows);
    }
    [[nodiscard]] double row_at(float y) const {
        const double down = y - box.corner.y;
        const double blank = blank_rows * row_height(true);
        return down < blank ? down / row_height(true)
                            : blank_rows + (down - blank) / row_height(false);
    }

    [[nodiscard]] ImVec2 at(double row, double tick) const {
        const double down = std::min(row, blank_rows) * row_height(true) +
                            std::max(row - blank_rows, 0.0) * row_height(false);
        return {std::round(box.at(tick / ticks_per_line, 0).x),
                std::round(box.corner.y + static_cast<float>(down))};
    }
    [[nodiscard]] ImVec2 at(Ticks time) const {
        const Ticks row = time / ticks_per_line;
        return at(row + 0.5, time % ticks_per_line);
    }
    [[nodiscard]] static Box between(ImVec2 corner, ImVec2 end) {
        return {corner, {std::max(end.x - corner.x, 1.0F), std::max(end.y - corner.y, 1.0F)}};
    }
};

class EventsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const std::optional<s64> in_hand = timing::frame_in_hand(context.session);
        if (!in_hand) {
            paint_hint(box, "Run the game for a frame, and this shows what happened at each dot.");
            return;
        }
        window_ = slid_window(context, window_, frames_of_dma_load);
        fetch_frames(context, store_, window_, *in_hand, std::chrono::microseconds{500});
        draw_filter(take_header(box));
        const FrameEvents* frame = store_.at_or_before(*in_hand);
        if (frame == nullptr || box.size.y < points(90) || box.size.x < points(90)) {
            return;
        }
        take_marks(context.session, *frame);
        box = {{box.corner.x + points(8), box.corner.y},
               {box.size.x - points(16), box.size.y - points(6)}};
        const float load_height = std::clamp(std::floor(box.size.y * 0.1F), points(20), points(70));
        const Box load = anchored(box.at(0, 1), {0, 1}, {box.size.x, load_height});
        const Box caption = anchored(load.corner, {0, 1}, {box.size.x, points(22)});
        box.size.y -= load.size.y + caption.size.y;
        const BeamMap map{box, static_cast<double>(frame->lines - frame->height),
                          static_cast<double>(frame->height)};
        paint_map(context, map, *frame);
        follow_pointer(context, map, *frame);
        paint_caption(caption, *frame);
        draw_load(context, load, frame->frame);
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override {
        return "Click a mark to go to its moment";
    }

private:
    void draw_filter(Strip header) {
        for (std::size_t kind = 0; kind < beam_kind_looks.size(); ++kind) {
            const BeamKindLook& look = beam_kind_looks[kind];
            const bool hidden = hidden_[kind];
            if (pointer_in(paint_key(header, hidden ? colour::line : look.colour, look.title,
                                     hidden ? colour::faint : colour::text))) {
                show_tip(fmt::format("{}. Click to {} them.", look.tip, hidden ? "show" : "hide"));
                hidden_[kind] = hidden != ImGui::IsMouseClicked(ImGuiMouseButton_Left);
            }
        }
    }

    void take_marks(const debugger::Session& session, const FrameEvents& frame) {
        const std::tuple input{session.past_revision(), frame.frame, frame.length, hidden_};
        if (std::exchange(marked_, input) != input) {
            marks_ = marks_of(frame, hidden_);
        }
        const std::pair shown{session.revision(), frame.frame};
        if (const Picture& picture = session.picture();
            std::exchange(pictured_, shown) != shown && !picture.pixels.empty()) {
            picture_.set(picture.width, picture.height, timing::dimmed_pixels(picture));
        }
    }

    void paint_map(const PanelContext& context, const BeamMap& map,
                   const FrameEvents& frame) const {
        const Box picture =
            BeamMap::between(map.at(map.blank_rows, FrameEvents::blank_ticks), map.box.at(1, 1));
        fill(map.box, colour::panel);
        picture_.paint(picture.corner, picture.size);
        {
            const FontScope small{Font::Small};
            paint_text(*ImGui::GetWindowDrawList(),
                       {picture.at(1, 0).x - points(4), picture.corner.y - points(1)}, {1, 1},
                       colour::faint, "vertical blank");
            paint_text(*ImGui::GetWindowDrawList(),
                       {picture.corner.x - points(4), picture.at(0, 1).y - points(2)}, {1, 1},
                       colour::faint, "hblank");
        }
        const float radius = std::max<float>(std::round(map.row_height(false)), points(2));
        for (const timing::BeamMark& mark : marks_) {
            const ImU32 tint = look_of_kind(mark.kind).colour;
            if (mark.is_stretch) {
                fill(
                    BeamMap::between(map.at(mark.row, mark.left), map.at(mark.row + 1, mark.right)),
                    faded(tint, mark.kind == BeamEvent::Kind::Dma ? 0.55F : 0.3F));
            } else {
                const ImVec2 left = map.at(mark.row + 0.5, mark.left);
                const float right = map.at(mark.row, mark.right).x;
                fill(BeamMap::between({left.x - radius, left.y - radius},
                                      {right + radius, left.y + radius}),
                     tint);
            }
        }
        if (const Ticks now = timing::beam_time(context.session.inspector()) - frame.start;
            context.stopped && context.session.inspector().beam().frame == frame.frame) {
            const ImVec2 beam = map.at(std::clamp<Ticks>(now, 0, frame.lines * ticks_per_line - 1));
            fill({{map.box.corner.x, beam.y}, {map.box.size.x, 1}}, faded(colour::gold, 0.35F));
            ImGui::GetWindowDrawList()->AddCircle(beam, points(6), colour::gold);
        }
    }

    void follow_pointer(PanelContext& context, const BeamMap& map, const FrameEvents& frame) {
        if (pointer_in(map.box)) {
            const ImVec2 pointer = ImGui::GetMousePos();
            const double row = map.row_at(pointer.y);
            const double rows = 1 / map.row_height(row < map.blank_rows);
            const double ticks = ticks_per_line / map.box.size.x;
            const double tick = (pointer.x - map.box.corner.x) * ticks;
            const BeamEvent* event =
                event_near(frame, hidden_, row, tick, points(7) * rows, points(7) * ticks);
            if (event == nullptr) {
                const auto [line, dot] =
                    frame.dot_at(static_cast<Ticks>(std::floor(row) * ticks_per_line + tick));
                show_tip(fmt::format("Line {}, dot {}", line, dot));
            } else {
                ImGui::GetWindowDrawList()->AddCircle(map.at(event->start), points(6),
                                                      colour::text);
                show_tip(event_tip(context.session.inspector(), frame, *event));
                follow_clicks(context, *event);
            }
        }
        if (const int step = context.input.step(SDLK_LEFT, SDLK_RIGHT); step != 0) {
            step_through(context, frame, step);
        }
        if (begin_menu(context.input, "event menu")) {
            draw_menu(context, menu_event_);
            end_menu();
        }
    }

    void follow_clicks(PanelContext& context, const BeamEvent& event) {
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && event.cause) {
            if (context.input.double_clicked) {
                context.desk.show_code(context.session, event.cause->where());
            } else {
                travel_to_cause(context, *event.cause);
            }
        } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            menu_event_ = event;
            ImGui::OpenPopup("event menu");
        }
    }

    void step_through(PanelContext& context, const FrameEvents& frame, int step) const {
        std::optional<debugger::Site> site;
        context.session.glance([&](debugger::Past& past) {
            site = timing::neighbouring_site(past, frame, hidden_, step > 0);
        });
        if (site) {
            context.frontend.travel_to(*site, site->where());
        }
    }

    static std::string event_tip(const debugger::Inspector& inspector, const FrameEvents& frame,
                                 const BeamEvent& event) {
        const auto [line, dot] = frame.dot_at(event.start);
        std::string tip =
            fmt::format("{}\nLine {}, dot {}", event_text(event, inspector), line, dot);
        if (event.end > event.start) {
            const timing::BeamDot end = frame.dot_at(event.end - 1);
            tip += fmt::format(", until line {}, dot {}", end.line, end.dot);
        }
        return tip + '\n' +
               (event.cause ? inspector.describe(event.cause->where())
                            : "It began in an earlier frame");
    }

    static void travel_to_cause(PanelContext& context, const BeamEvent::Cause& cause) {
        std::optional<debugger::Site> site;
        context.session.glance(
            [&](debugger::Past& past) { site = past.site_at(cause.cpu, cause.moment); });
        if (site) {
            context.frontend.travel_to(*site, site->where());
        }
    }

    static void draw_menu(PanelContext& context, const BeamEvent& event) {
        using enum BeamEvent::Kind;
        if (event.cause) {
            if (ImGui::MenuItem("Go to its moment")) {
                travel_to_cause(context, *event.cause);
            }
            if (ImGui::MenuItem("Show its code")) {
                context.desk.show_code(context.session, event.cause->where());
            }
        }
        const bool has_source = event.kind == Dma && event.dma_kind != vdp::DmaKind::Fill;
        const bool has_target = event.kind >= Vram && event.kind <= Dma;
        if (ImGui::MenuItem("Show its source in memory", nullptr, false, has_source)) {
            context.desk.show_memory(event.source);
        }
        if (ImGui::MenuItem("Show its target in memory", nullptr, false, has_target)) {
            context.desk.show_memory(event.target);
        }
        if (has_target && event.target.space == Space::Vram && ImGui::MenuItem("Show the tile")) {
            context.desk.wanted_tile = event.target.address;
            context.desk.focus_on(panel_name::tiles);
        }
        if (has_target && event.target.space == Space::Cram && ImGui::MenuItem("Show the colour")) {
            context.desk.wanted_colour = static_cast<int>(event.target.address / 2);
            context.desk.focus_on(panel_name::palettes);
        }
        if (has_target) {
            ImGui::Separator();
            watchpoint_menu_items(context, event.target, 2);
            ImGui::Separator();
            inquiry_menu_items(
                context, debugger::Holder::memory(has_source ? event.source : event.target, 2));
        }
    }

    static void paint_caption(const Box& box, const FrameEvents& frame) {
        const FontScope small{Font::Small};
        const std::string text = fmt::format("Frame {}{} · DMA: {}", frame.frame,
                                             frame.is_whole ? "" : " so far", load_text(frame.dma));
        paint_text(*ImGui::GetWindowDrawList(), box.at(0, 0.5F), {0, 0.5F},
                   frame.dma.slots > frame.dma.capacity ? colour::red : colour::muted,
                   elided(text, box.size.x));
    }

    void draw_load(PanelContext& context, const Box& box, s64 shown) const {
        constexpr float capacity_height = 0.75F;
        fill(box, colour::panel);
        const FrameChart chart{box, window_, frames_of_dma_load};
        chart.paint_bars(
            store_.all(), context.frontend.is_running(),
            [](const FrameEvents& frame) { return frame.dma.slots; },
            [&](const FrameEvents& frame, const Box& bar, float opacity) {
                const timing::DmaLoad& load = frame.dma;
                const float height = capacity_height * load.slots / std::max<s64>(load.capacity, 1);
                const float least = load.slots > 0 ? 1 / bar.size.y : 0;
                fill_bar(bar, 0, std::clamp(height, least, 1.0F),
                         faded(load.slots > load.capacity ? colour::red : colour::orange, opacity));
            });
        fill({{box.corner.x, std::round(box.at(0, 1 - capacity_height).y)}, {box.size.x, 1}},
             colour::faint);
        if (context.stopped && shown < window_.last && window_.holds(shown)) {
            fill(chart.column({shown, shown}), faded(colour::gold, 0.3F));
        }
        if (!chart.is_hovered()) {
            return;
        }
        const s64 frame = chart.pointed();
        const auto found = store_.all().find(frame);
        fill(chart.column({frame, frame}), faded(colour::text, 0.25F));
        show_tip(fmt::format(
            "Frame {}{}\nThe line is what vertical blank can carry. Click to go there.", frame,
            found != store_.all().end() ? ": " + load_text(found->second.dma) : ""));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            go_to_end_of_frame(context, frame);
        }
    }

    timing::FrameStore<FrameEvents> store_{timing::record_events};
    FrameRange window_;
    timing::BeamFilter hidden_{};
    std::tuple<u64, s64, Ticks, timing::BeamFilter> marked_{};
    std::vector<timing::BeamMark> marks_;
    std::pair<u64, s64> pictured_{0, -1};
    Texture picture_;
    BeamEvent menu_event_;
};

}  // namespace

std::unique_ptr<Panel> make_events_panel() {
    return std::make_unique<EventsPanel>();
}

}  // namespace scarab::ui

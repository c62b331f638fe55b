#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "debugger/timing/flame.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/frame_chart.hpp"

namespace scarab::ui {

namespace {

namespace timing = debugger::timing;

class FlameChartPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        if (profiles_.follow(context.session)) {
            pinned_.reset();
            menu_span_.reset();
        }
        const std::optional<s64> frame = choose_frame(context);
        if (!frame) {
            paint_hint(box, "Run the game for a frame, and this shows its calls in order of time.");
            return;
        }
        fetch_frames(context, profiles_.store, {}, *frame, std::chrono::microseconds{500});
        take_spans(*frame);
        draw_header(context, take_header(box), *frame);
        if (spans_.empty() || box.size.x < points(40) || box.size.y < points(40)) {
            return;
        }
        box = {{box.corner.x + points(8), box.corner.y},
               {box.size.x - points(16), box.size.y - points(4)}};
        const Box ruler{box.corner, {box.size.x, points(17)}};
        const Box rows{ruler.at(0, 1), {box.size.x, box.size.y - ruler.size.y}};
        const bool hovered = follow_pointer(context, rows);
        paint_ruler(context.session.cpu(), ruler, rows);
        const timing::Span* pointed = paint_spans(context.session, rows, hovered);
        offer_commands(context, pointed);
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override {
        return "The wheel zooms; a double click shows the code";
    }

private:
    std::optional<s64> choose_frame(PanelContext& context) {
        const FrameRange ended = timing::ended_frames(context.session);
        const std::optional<s64> in_hand = timing::frame_in_hand(context.session);
        if (std::exchange(in_hand_, in_hand) != in_hand && !context.frontend.has_job()) {
            pinned_.reset();
        }
        if (const auto wanted = std::exchange(context.desk.wanted_flame_frame, std::nullopt);
            wanted && ended.holds(*wanted)) {
            pinned_ = wanted;
        }
        return pinned_ ? pinned_ : in_hand;
    }

    void take_spans(s64 frame) {
        const timing::FrameProfile* profile = profiles_.store.at_or_before(frame);
        const std::pair input{profiles_.store.version(), profile != nullptr ? profile->frame : -1};
        if (std::exchange(taken_, input) == input) {
            return;
        }
        spans_.clear();
        if (profile != nullptr) {
            spans_ = spans_of(*profile, profiles_.tree());
            shown_frame_ = profile->frame;
            start_ = profile->start;
            is_whole_ = profile->is_whole;
            length_ = std::max<s64>(profile->budget.total(), 1);
        }
        depth_ = 0;
        for (const timing::Span& span : spans_) {
            depth_ = std::max(depth_, span.depth + 1);
        }
    }

    void draw_header(PanelContext& context, Strip header, s64 frame) {
        const FrameRange ended = timing::ended_frames(context.session);
        int step = context.input.step(SDLK_LEFT, SDLK_RIGHT);
        const ButtonLook back{
            .glyph = Glyph::Back, .tip = "The frame before (Left)", .enabled = frame > ended.first};
        const ButtonLook next{.glyph = Glyph::Forward,
                              .tip = "The next frame (Right)",
                              .enabled = frame < ended.last};
        step -= flat_button("back", back, header.take_left(back.width())) ? 1 : 0;
        step += flat_button("next", next, header.take_left(next.width())) ? 1 : 0;
        if (step != 0 && ended.holds(frame + step)) {
            context.session.pause();
            pinned_ = frame + step;
        }
        const bool is_elsewhere = pinned_ && pinned_ != in_hand_;
        const ButtonLook title{
            .glyph = is_elsewhere ? Glyph::Cross : Glyph::None,
            .text = fmt::format("Frame {}", spans_.empty() ? frame : shown_frame_),
            .tip = is_elsewhere ? "Follow the game again" : "",
            .lit = is_elsewhere};
        if (flat_button("frame", title, header.take_left(title.width()))) {
            pinned_.reset();
        }
        const ButtonLook whole{.text = "Whole frame", .tip = "Zoom out (Home)"};
        if ((right_ - left_ < 1 && flat_button("whole", whole, header.take_right(whole.width()))) ||
            context.input.pressed(SDLK_HOME)) {
            look_at(0, 1);
        }
        if (!spans_.empty()) {
            paint_remark(header, fmt::format("{} cycles of the {}{}", timing::grouped(length_),
                                             processor_name(context.session.cpu()),
                                             is_whole_ ? "" : " so far"));
        }
    }

    void look_at(double left, double width) {
        constexpr double fewest_cycles = 40;
        width = std::min(std::max(width, fewest_cycles / length_), 1.0);
        left_ = std::clamp(left, 0.0, 1 - width);
        right_ = left_ + width;
    }

    [[nodiscard]] static float row_height() { return points(18); }

    // Returns whether the pointer rests on the rows.
    bool follow_pointer(const PanelContext& context, const Box& rows) {
        ImGui::SetCursorScreenPos(rows.corner);
        ImGui::InvisibleButton("spans", rows.size);
        const ImGuiIO& io = ImGui::GetIO();
        const double width = right_ - left_;
        const bool hovered = ImGui::IsItemHovered();
        const int notches = context.input.typed('+') - context.input.typed('-');
        if (const float turn = (hovered ? io.MouseWheel : 0) + notches; turn != 0) {
            const double place = hovered ? (io.MousePos.x - rows.corner.x) / rows.size.x : 0.5;
            const double zoomed = width * std::pow(0.7, turn);
            look_at(left_ + place * (width - zoomed), zoomed);
        }
        const bool dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
        if (dragged) {
            look_at(left_ - io.MouseDelta.x / rows.size.x * width, width);
            scroll_ -= io.MouseDelta.y;
        }
        scroll_ += row_height() * context.input.step(SDLK_UP, SDLK_DOWN);
        scroll_ = std::max(std::min(scroll_, depth_ * row_height() - rows.size.y), 0.0F);
        return hovered && !dragged;
    }

    // `cycle` counts from the frame's start.
    [[nodiscard]] float x_of(const Box& rows, double cycle) const {
        const double share = (cycle / length_ - left_) / (right_ - left_);
        return std::round(rows.at(static_cast<float>(std::clamp(share, 0.0, 1.0)), 0).x);
    }

    void paint_ruler(Processor cpu, const Box& ruler, const Box& rows) const {
        const FontScope small{Font::Small};
        const double cycles = (right_ - left_) * length_;
        const double least = cycles * points(80) / ruler.size.x;
        s64 step = 1;
        for (int turn = 0; step < least; ++turn) {
            step = turn % 3 == 1 ? step * 5 / 2 : step * 2;
        }
        for (auto cycle = static_cast<s64>(std::ceil(left_ * length_ / step)) * step;
             cycle < right_ * length_; cycle += step) {
            const float x = x_of(rows, cycle);
            fill({{x, ruler.corner.y}, {1, ruler.size.y + rows.size.y}}, colour::panel);
            const std::string text = cycle == 0 ? "vblank" : timing::grouped(cycle);
            if (x + text_size(text).x + points(4) < ruler.at(1, 0).x) {
                paint_text(*ImGui::GetWindowDrawList(), {x + points(4), ruler.corner.y}, {},
                           colour::faint, text);
            }
        }
        if (pointer_in(ruler)) {
            show_tip(
                fmt::format("Cycles of the {} since vertical blank began", processor_name(cpu)));
        }
    }

    [[nodiscard]] ImU32 colour_of_span(const timing::Span& span) const {
        if (span.use == timing::Use::Waiting) {
            return colour::raised;
        }
        // A routine keeps its shade, which tells it from its neighbours.
        const u32 shade = profiles_.tree()[span.node].routine.key() * 0x9E3779B1 >> 30;
        return faded(colour_of_use(span.use), span.is_pause() ? 0.6F : 0.3F + 0.08F * shade);
    }

    const timing::Span* paint_spans(const debugger::Session& session, const Box& rows,
                                    bool hovered) const {
        const FontScope small{Font::Small};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(rows.corner, rows.at(1, 1), true);
        const timing::Span* pointed = nullptr;
        const auto first = start_ + static_cast<s64>(left_ * length_);
        const auto last = start_ + static_cast<s64>(right_ * length_);
        const auto cycles_in_a_pixel = static_cast<s64>((last - first) / rows.size.x);
        std::vector<s64> painted_until(depth_, first);
        for (const timing::Span& span : spans_) {
            if (span.end <= painted_until[span.depth] || span.start > last) {
                continue;
            }
            painted_until[span.depth] = std::max(span.end, span.start + cycles_in_a_pixel);
            const float left = x_of(rows, span.start - start_);
            const float width = x_of(rows, span.end - start_) - left;
            const Box box{{left, rows.corner.y + span.depth * row_height() - scroll_},
                          {std::max(width - (width > 2 ? 1 : 0), 1.0F), row_height() - 1}};
            if (box.at(0, 1).y < rows.corner.y || box.corner.y > rows.at(0, 1).y) {
                continue;
            }
            fill(box, colour_of_span(span));
            if (hovered && ImGui::IsMouseHoveringRect(box.corner, box.at(1, 1))) {
                pointed = &span;
                list.AddRect(box.corner, box.at(1, 1), colour::text);
            }
            if (width > points(30)) {
                paint_text(list, {left + points(3), box.at(0, 0.5F).y}, {0, 0.5F},
                           span.use == timing::Use::Waiting ? colour::muted : colour::text,
                           elided(name_of(session, span), width - points(5)));
            }
        }
        list.PopClipRect();
        return pointed;
    }

    [[nodiscard]] std::string name_of(const debugger::Session& session,
                                      const timing::Span& span) const {
        return span_name(span, profiles_.tree(), session.cpu(), session.inspector());
    }

    void offer_commands(PanelContext& context, const timing::Span* pointed) {
        if (pointed != nullptr) {
            const s64 cycles = pointed->end - pointed->start;
            show_tip(fmt::format("{}\n{} cycles, {} of the frame, from cycle {}",
                                 name_of(context.session, *pointed), timing::grouped(cycles),
                                 timing::percentage(cycles, length_),
                                 timing::grouped(pointed->start - start_)));
            if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && context.input.double_clicked) {
                show_code_of(context, *pointed);
            }
            if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
                menu_span_ = *pointed;
                menu_frame_ = shown_frame_;
                menu_start_ = start_;
                ImGui::OpenPopup("span menu");
            }
        }
        if (!menu_span_ || !begin_menu(context.input, "span menu")) {
            return;
        }
        const timing::Span& span = *menu_span_;
        if (ImGui::MenuItem("Show its code", nullptr, false, code_of(context, span).has_value())) {
            show_code_of(context, span);
        }
        if (ImGui::MenuItem("Go to the moment at which it begins")) {
            travel_to_start(context, span);
        }
        if (ImGui::MenuItem("Zoom to it")) {
            look_at(static_cast<double>(span.start - menu_start_) / length_,
                    static_cast<double>(span.end - span.start) / length_);
        }
        end_menu();
    }

    [[nodiscard]] std::optional<Location> code_of(const PanelContext& context,
                                                  const timing::Span& span) const {
        const timing::Routine routine = profiles_.tree()[span.node].routine;
        return routine.kind == timing::Routine::Kind::Code
                   ? std::optional{Location{space_of(context.session.cpu()), routine.address}}
                   : std::nullopt;
    }

    void show_code_of(PanelContext& context, const timing::Span& span) const {
        if (const auto code = code_of(context, span)) {
            context.desk.show_code(context.session, *code);
        }
    }

    void travel_to_start(PanelContext& context, const timing::Span& span) const {
        std::optional<debugger::Site> site;
        context.session.glance([&](debugger::Past& past) {
            site = timing::site_at_cycle(past, context.session.cpu(), menu_frame_, span.start);
        });
        if (site) {
            context.frontend.travel_to(*site, site->where());
        } else {
            context.frontend.notices.tell("debugger",
                                          "No instruction begins in the rest of that frame");
        }
    }

    LiveProfiles profiles_{timing::Detail::Slices};
    std::optional<s64> in_hand_;
    std::optional<s64> pinned_;  // until the game moves to another frame

    std::pair<u64, s64> taken_{};  // what the next six were made from
    std::vector<timing::Span> spans_;
    s64 shown_frame_ = 0;
    s64 start_ = 0;
    s64 length_ = 1;
    bool is_whole_ = true;
    u32 depth_ = 0;

    double left_ = 0;  // as shares of the frame
    double right_ = 1;
    float scroll_ = 0;
    std::optional<timing::Span> menu_span_;
    s64 menu_frame_ = 0;
    s64 menu_start_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_flame_chart_panel() {
    return std::make_unique<FlameChartPanel>();
}

}  // namespace scarab::ui

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "debugger/timing/speedscope.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/frame_chart.hpp"

namespace scarab::ui {

namespace {

namespace timing = debugger::timing;
using timing::grouped;
using timing::percentage;
using timing::RoutineCost;

constexpr std::array<s64, 4> profiled_frame_counts{60, 300, 1200, timing::most_exported_frames};

struct ProfileColumn {
    const char* title;
    const char* tip;
    int letters;
    s64 (*of)(const RoutineCost&);
};

// Narrow panels lose the last ones.
constexpr std::array profile_columns{
    ProfileColumn{"Self", "Cycles a frame in its own instructions", 9,
                  [](const RoutineCost& cost) { return cost.self(); }},
    ProfileColumn{"Total", "Cycles a frame with all that it calls, but without interrupts", 9,
                  [](const RoutineCost& cost) { return cost.total; }},
    ProfileColumn{"Calls", "Calls a frame", 7, [](const RoutineCost& cost) { return cost.calls; }},
    ProfileColumn{"DMA", "Cycles a frame in which a DMA holds it off the bus", 8,
                  [](const RoutineCost& cost) { return cost.own[timing::Use::Dma]; }},
    ProfileColumn{"Waiting", "Cycles a frame in which it waits", 9,
                  [](const RoutineCost& cost) { return cost.own[timing::Use::Waiting]; }},
};

std::string frames_title(FrameRange frames) {
    return frames.count() == 1 ? fmt::format("Frame {}", frames.first)
                               : fmt::format("Frames {} to {}", frames.first, frames.last);
}

void ask_to_export_profile(Frontend& frontend, FrameRange frames) {
    const auto save = [&frontend, frames](debugger::Session& session,
                                          const std::string& name) -> Result<> {
        Result<OutputFile> created = session.create_file(name);
        if (!created) {
            return created.error();
        }
        const auto file = std::make_shared<OutputFile>(std::move(*created));
        const auto work = [=, &frontend, cpu = session.cpu()](debugger::Past& past) {
            timing::Profiler profiler{cpu, timing::Detail::Slices};
            const Result<> saved = save_speedscope(past, profiler, frames, *file);
            frontend.report(saved);
            if (saved) {
                frontend.notices.tell("profile", "Saved " + frontend.folders.abbreviate(name));
            }
        };
        frontend.start_chore("profile", "Saving the profile", work);
        return {};
    };
    const auto usual = frontend.export_path(".speedscope.json");
    frontend.ask(saving_question("Export for speedscope", frames_title(frames), usual, save));
}

class ProfilePanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        profiles_.follow(context.session);
        window_ = slid_window(context, window_, count_);
        if (window_.empty()) {
            paint_hint(box, "Run the game for a frame, and this shows where its time went.");
            return;
        }
        if (!window_.holds(chosen_.first) || !window_.holds(chosen_.last)) {
            chosen_ = {};
        }
        // Whoever asks for a long stretch would rather have it soon than a brisk window.
        const std::chrono::microseconds slice{count_ > profiled_frame_counts[0] ? 15'000 : 1500};
        fetch_frames(context, profiles_.store, window_, window_.last, slice);
        sum_up(context.frontend.is_running());

        draw_header(context, take_header(box));
        const float height = std::clamp(std::floor(box.size.y * 0.2F), points(24), points(110));
        draw_chart(context, {{box.corner.x + points(8), box.corner.y + points(2)},
                             {box.size.x - points(16), height}});
        box.corner.y += height;
        box.size.y -= height;
        draw_key(take_header(box));
        draw_routines(context, box);
    }

private:
    [[nodiscard]] FrameRange stretch() const { return chosen_.empty() ? window_ : chosen_; }

    void sum_up(bool is_sampled) {
        const auto& frames = profiles_.store.all();
        auto first = frames.lower_bound(stretch().first);
        const auto end = frames.upper_bound(stretch().last);
        if (is_sampled && first == end && first != frames.begin()) {
            --first;  // the next sample is late
        }
        const std::tuple input{profiles_.store.version(), first != end ? first->first : -1,
                               first != end ? std::prev(end)->first : -1, order_};
        if (std::exchange(summed_, input) == input) {
            return;
        }
        sum_ = {};
        std::for_each(first, end, [&](const auto& frame) { sum_.add(frame.second); });
        routines_ = sum_.routines(profiles_.tree());
        std::ranges::stable_sort(routines_, std::greater{}, profile_columns[order_].of);
        const auto selected = std::ranges::find(routines_, selected_, &RoutineCost::routine);
        list_.selected = selected != routines_.end() ? selected - routines_.begin() : -1;
    }

    void draw_header(PanelContext& context, Strip header) {
        if (begin_chooser(context.input, "stretch", fmt::format("{} frames", grouped(count_)),
                          header.take_left(points(118)))) {
            for (const s64 count : profiled_frame_counts) {
                if (menu_choice(static_cast<int>(count), fmt::format("{} frames", grouped(count)),
                                count == count_)) {
                    count_ = count;
                }
            }
            end_menu();
        }
        if (!chosen_.empty()) {
            const ButtonLook all{.glyph = Glyph::Cross,
                                 .text = frames_title(chosen_),
                                 .tip = "Add up all the frames again",
                                 .lit = true};
            if (flat_button("all", all, header.take_left(all.width()))) {
                chosen_ = {};
            }
        }
        const ButtonLook save{.text = "Export…", .tip = "Save these frames for speedscope"};
        if (flat_button("export", save, header.take_right(save.width()))) {
            ask_to_export_profile(context.frontend, stretch());
        }
        const std::string cpu{processor_name(context.session.cpu())};
        paint_remark(
            header,
            context.frontend.is_running() ? cpu + " · sampled; pause for every frame"
            : sum_.frames() < stretch().count()
                ? fmt::format("{} · replaying, {} of {}", cpu, sum_.frames(), stretch().count())
                : cpu + " · " + frames_title(window_));
    }

    void draw_chart(PanelContext& context, const Box& box) {
        const float marks = points(5);
        const Box bars{{box.corner.x, box.corner.y + marks}, {box.size.x, box.size.y - marks}};
        fill(bars, colour::panel);
        const FrameChart chart{bars, window_, count_};
        follow_pointer(context, chart);
        chart.paint_bars(
            profiles_.store.all(), context.frontend.is_running(),
            [](const timing::FrameProfile& frame) { return -frame.budget[timing::Use::Waiting]; },
            [&](const timing::FrameProfile& frame, const Box& bar, float opacity) {
                const auto whole = static_cast<float>(std::max<s64>(frame.budget.total(), 1));
                opacity *= stretch().holds(frame.frame) ? 1 : 0.35F;
                float low = 0;
                for (const timing::Use use : timing::all_uses) {
                    const float high = low + frame.budget[use] / whole;
                    fill_bar(bar, std::exchange(low, high), high,
                             faded(colour_of_use(use), opacity));
                }
            });

        const Timeline& timeline = timing::timeline_of(context.session);
        lag_frames_ = 0;
        for (s64 frame = window_.first; frame <= window_.last; ++frame) {
            if (timing::has_lagged(timeline, frame)) {
                const Box bar = chart.column({frame, frame});
                fill({{bar.corner.x, box.corner.y}, {bar.size.x, marks - points(2)}}, colour::red);
                lag_frames_ += stretch().holds(frame) ? 1 : 0;
            }
        }
        if (const auto frame = timing::frame_in_hand(context.session);
            frame && *frame < window_.last) {
            const Box bar = chart.column({*frame, *frame});
            fill({bar.at(1, 0), {points(1), bar.size.y}}, colour::gold);
        }
        if (chart.is_hovered()) {
            const s64 frame = chart.pointed();
            fill(chart.column({frame, frame}), faded(colour::text, 0.25F));
            show_tip(frame_tip(timeline, frame));
        }
        if (begin_menu(context.input, "frame menu")) {
            if (ImGui::MenuItem("Show in the flame chart")) {
                show_flame_chart(context, menu_frame_);
            }
            if (ImGui::MenuItem("Go to the end of this frame")) {
                go_to_end_of_frame(context, menu_frame_);
            }
            end_menu();
        }
    }

    // The chart's button must be the last item.
    void follow_pointer(PanelContext& context, const FrameChart& chart) {
        const s64 frame = chart.pointed();
        if (ImGui::IsItemActivated()) {
            context.session.pause();
            anchor_ = frame;
        }
        if (ImGui::IsItemActive()) {
            chosen_ = {std::min(anchor_, frame), std::max(anchor_, frame)};
        }
        if (ImGui::IsItemDeactivated() && chosen_.count() == 1) {
            context.desk.wanted_flame_frame = frame;
        }
        if (chart.is_hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            menu_frame_ = frame;
            ImGui::OpenPopup("frame menu");
        }
        if (const int step = context.input.step(SDLK_LEFT, SDLK_RIGHT); step != 0) {
            const s64 next = std::clamp(chosen_.empty() ? window_.last : chosen_.last + step,
                                        window_.first, window_.last);
            chosen_ = {next, next};
            context.desk.wanted_flame_frame = next;
        }
    }

    static void show_flame_chart(PanelContext& context, s64 frame) {
        context.session.pause();
        context.desk.wanted_flame_frame = frame;
        context.desk.focus_on(panel_name::flame_chart);
    }

    [[nodiscard]] std::string frame_tip(const Timeline& timeline, s64 frame) const {
        std::string tip =
            fmt::format("Frame {}{}", frame,
                        timing::has_lagged(timeline, frame) ? " lagged: no pad was read" : "");
        if (const auto found = profiles_.store.all().find(frame);
            found != profiles_.store.all().end()) {
            const timing::Budget& budget = found->second.budget;
            for (const timing::Use use : timing::all_uses) {
                tip += fmt::format("\n{}: {} cycles, {}", timing::use_title(use),
                                   grouped(budget[use]), percentage(budget[use], budget.total()));
            }
        }
        return tip + "\nClick for this frame alone, or drag over several";
    }

    void draw_key(Strip strip) const {
        const timing::Budget& budget = sum_.budget();
        for (const timing::Use use : timing::all_uses) {
            const std::string text =
                timing::use_title(use) + (' ' + percentage(budget[use], budget.total()));
            if (pointer_in(paint_key(strip, colour_of_use(use), text))) {
                show_tip(fmt::format(
                    "{} of {} cycles{}", grouped(budget[use]), grouped(budget.total()),
                    use == timing::Use::Bus ? ", lost to the other CPU and to refresh" : ""));
            }
        }
        if (lag_frames_ > 0) {
            paint_key(strip, colour::red, fmt::format("{} lagged", lag_frames_));
        }
    }

    void draw_routines(PanelContext& context, Box box) {
        constexpr int shortest_name = 20;
        const RowArea area{box};
        std::size_t columns = 1;
        for (int room = area.columns() - shortest_name - profile_columns[0].letters;
             columns < profile_columns.size() && room > profile_columns[columns].letters;) {
            room -= profile_columns[columns++].letters + 1;
        }
        const Row titles = area.row(0, 0);
        draw_titles(titles, columns);
        box.corner.y += titles.box.size.y;
        box.size.y -= titles.box.size.y;

        const s64 count = std::ssize(routines_);
        list_.follow_keys(context.input, count);
        bool goes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, count)) {
            paint_routine(context.session, row, columns);
            goes |= row.clicked && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("routine menu");
            }
        }
        if (list_.selected >= 0) {
            selected_ = routines_[list_.selected].routine;
            offer_commands(context, *selected_, goes);
        }
    }

    void draw_titles(const Row& row, std::size_t columns) {
        Pen pen{row.box};
        while (columns-- > 0) {
            const ProfileColumn& column = profile_columns[columns];
            if (pointer_in(pen.cells(pen.room() - column.letters, column.letters))) {
                show_tip(column.tip);
                order_ = row.clicked ? columns : order_;
            }
            pen.write_last(fmt::format("{:>{}}", column.title, column.letters),
                           columns == order_ ? colour::green : colour::muted);
        }
        pen.write(chosen_.count() == 1 ? "In this frame" : "In an average frame", colour::muted);
        fill(anchored(row.box.at(0, 1), {0, 1}, {row.box.size.x, 1}), colour::raised);
    }

    [[nodiscard]] std::string a_frame(s64 amount) const {
        const s64 frames = std::max<s64>(sum_.frames(), 1);
        if (amount % frames != 0 && amount < 10 * frames) {
            return amount * 20 < frames
                       ? "<0.1"
                       : fmt::format("{:.1f}", static_cast<double>(amount) / frames);
        }
        return amount == 0 ? "" : grouped((amount + frames / 2) / frames);
    }

    void paint_routine(const debugger::Session& session, const Row& row,
                       std::size_t columns) const {
        const RoutineCost& cost = routines_[row.index];
        const auto measure = profile_columns[order_].of;
        Pen pen{row.box};
        while (columns-- > 0) {
            const ProfileColumn& column = profile_columns[columns];
            pen.write_last(fmt::format("{:>{}}", a_frame(column.of(cost)), column.letters),
                           columns == order_ ? colour::text : colour::muted);
        }
        Box bar = pen.cells(0, pen.room());
        bar.size = {bar.size.x * measure(cost) / std::max<s64>(measure(routines_.front()), 1),
                    bar.size.y - points(2)};
        bar.corner.y += points(1);
        fill(bar, faded(colour::deep_green, 0.55F), points(2));
        if (measure != profile_columns[2].of) {
            pen.write_last(percentage(measure(cost), sum_.budget().total()), colour::muted);
        }
        pen.write_label(
            routine_name(cost.routine, session.cpu(), session.inspector()),
            cost.routine.kind == timing::Routine::Kind::Code ? colour::text : colour::violet);
        if (row.hovered) {
            show_tip(routine_tip(session, cost));
        }
    }

    [[nodiscard]] std::string routine_tip(const debugger::Session& session,
                                          const RoutineCost& cost) const {
        constexpr std::size_t most_callers = 6;
        const auto name_of = [&](timing::Routine routine) {
            return routine_name(routine, session.cpu(), session.inspector());
        };
        std::string tip =
            fmt::format("{}, in {} frame{}\nSelf {}, total {}, calls {}", name_of(cost.routine),
                        grouped(sum_.frames()), sum_.frames() == 1 ? "" : "s", grouped(cost.self()),
                        grouped(cost.total), grouped(cost.calls));
        if (cost.calls > 0) {
            tip += fmt::format("\n{} cycles a call", grouped(cost.total / cost.calls));
        }
        for (const timing::CallerCost& caller :
             std::span{cost.callers}.first(std::min(cost.callers.size(), most_callers))) {
            tip += fmt::format("\n{} from {}", percentage(caller.total, cost.total),
                               name_of(caller.routine));
        }
        return tip;
    }

    // The frame in which its own code ran longest.
    [[nodiscard]] s64 dearest_frame_of(timing::Routine routine) const {
        std::pair<s64, s64> dearest{-1, window_.last};
        for (const auto& [frame, profile] : profiles_.store.all()) {
            const s64 cycles = profile.self_of(routine, profiles_.tree());
            dearest = stretch().holds(frame) ? std::max(dearest, {cycles, frame}) : dearest;
        }
        return dearest.second;
    }

    void offer_commands(PanelContext& context, timing::Routine routine, bool goes) const {
        debugger::Session& session = context.session;
        const bool is_code = routine.kind == timing::Routine::Kind::Code;
        const Location where{space_of(session.cpu()), routine.address};
        if (goes && is_code) {
            context.desk.show_code(session, where);
        }
        if (!begin_menu(context.input, "routine menu")) {
            return;
        }
        if (ImGui::MenuItem("Show its code", "Enter", false, is_code)) {
            context.desk.show_code(session, where);
        }
        if (ImGui::MenuItem("Show its dearest frame in the flame chart")) {
            show_flame_chart(context, dearest_frame_of(routine));
        }
        ImGui::Separator();
        if (ImGui::MenuItem(action_label(Action::ToggleBreakpoint), nullptr, false, is_code)) {
            context.frontend.report(session.toggle_breakpoint(where));
        }
        if (ImGui::MenuItem("Rename…", nullptr, false, is_code)) {
            context.frontend.ask(name_question(session, where));
        }
        if (ImGui::MenuItem("Copy the name")) {
            ImGui::SetClipboardText(
                routine_name(routine, session.cpu(), session.inspector()).c_str());
        }
        end_menu();
    }

    LiveProfiles profiles_{timing::Detail::Sums};
    s64 count_ = profiled_frame_counts[0];
    FrameRange window_;
    FrameRange chosen_;  // empty for the whole window
    s64 anchor_ = 0;     // of a drag
    s64 menu_frame_ = 0;
    s64 lag_frames_ = 0;

    std::tuple<u64, s64, s64, std::size_t> summed_{};  // what the next two were made from
    timing::ProfileSum sum_;
    std::vector<RoutineCost> routines_;
    std::size_t order_ = 0;  // a column
    RowList list_;
    std::optional<timing::Routine> selected_;
};

}  // namespace

std::unique_ptr<Panel> make_profile_panel() {
    return std::make_unique<ProfilePanel>();
}

}  // namespace scarab::ui

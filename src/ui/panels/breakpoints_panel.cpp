#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

using debugger::Breakpoint;
using debugger::Trigger;

constexpr int detail_indent = 5;

// A breakpoint's first row, or a line of what else there is to say about it.
struct BreakpointRow {
    std::size_t breakpoint = 0;
    std::string detail{};
    ImU32 colour = colour::muted;
};

std::vector<BreakpointRow> breakpoint_rows(std::span<const Breakpoint> breakpoints, int columns) {
    std::vector<BreakpointRow> rows;
    for (std::size_t index = 0; index < breakpoints.size(); ++index) {
        const auto add = [&](bool wanted, const std::string& text, ImU32 colour) {
            const std::string safe = wanted ? printable(text) : "";
            for (const std::string_view line : wrapped(safe, columns - detail_indent)) {
                rows.push_back({index, std::string{line}, colour});
            }
        };
        const debugger::BreakpointSpec& spec = breakpoints[index].spec;
        rows.push_back({index});
        add(!spec.condition.empty(), "if " + spec.condition, colour::muted);
        add(spec.from_hit > 1, fmt::format("from hit {}", spec.from_hit), colour::muted);
        add(!spec.message.empty(), "log " + spec.message, colour::muted);
        add(true, breakpoints[index].problem, colour::red);
    }
    return rows;
}

class BreakpointsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        draw_adders(context, take_header(box));
        // Copies, since the rows may change them.
        const std::vector<Breakpoint> all{context.session.breakpoints().begin(),
                                          context.session.breakpoints().end()};
        if (all.empty()) {
            paint_hint(
                box, fmt::format("Click left of a line of code, or press {} on it, to stop there.",
                                 shortcut_name(Action::ToggleBreakpoint)));
            return;
        }
        const std::vector<BreakpointRow> rows = breakpoint_rows(all, RowArea{box}.columns());
        if (std::exchange(count_, all.size()) < all.size()) {
            list_.keep_in_sight(std::ssize(rows) - 1);
        }
        list_.follow_keys(context.input, std::ssize(rows));
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(rows))) {
            draw_row(context, row, all[rows[row.index].breakpoint], rows[row.index]);
        }
        if (list_.selected >= 0) {
            offer_commands(context, all, all[rows[list_.selected].breakpoint]);
        }
    }

private:
    static void draw_adders(PanelContext& context, Strip strip) {
        const bool narrow = strip.rest().size.x < points(290);
        const auto adder = [&](const char* text, const char* short_text, Trigger trigger) {
            const ButtonLook look{Glyph::Plus, narrow ? short_text : text};
            if (flat_button(text, look, strip.take_left(look.width()))) {
                debugger::BreakpointSpec spec;
                spec.trigger = trigger;
                spec.cpu = context.session.cpu();
                context.frontend.edit_breakpoint(BreakpointForm::of(spec));
            }
        };
        adder("Breakpoint", "Break", Trigger::Execute);
        adder("Watchpoint", "Watch", Trigger::Write);
        adder("Catch", "Catch", Trigger::Catch);
    }

    static void toggle_enabled(PanelContext& context, const Breakpoint& breakpoint) {
        debugger::BreakpointSpec spec = breakpoint.spec;
        spec.enabled = !spec.enabled;
        context.frontend.report(context.session.change_breakpoint(breakpoint.id, spec));
    }

    static void edit(PanelContext& context, const Breakpoint& breakpoint) {
        context.frontend.edit_breakpoint(BreakpointForm::of(breakpoint.spec, breakpoint.id));
    }

    static void draw_row(PanelContext& context, const Row& row, const Breakpoint& breakpoint,
                         const BreakpointRow& content) {
        const auto& hits = context.session.last_stop().hits;
        if (context.stopped &&
            std::ranges::count(hits, breakpoint.id, &debugger::Hit::breakpoint) > 0) {
            fill(row.box, faded(colour::gold, 0.16F));
        }
        if (row.right_clicked) {
            ImGui::OpenPopup("menu");
        }
        Pen pen{row.box};
        const bool on_dot = content.detail.empty() && pointer_in(pen.cells(-1, 3));
        if (row.hovered && !on_dot && context.input.double_clicked) {
            edit(context, breakpoint);
        }
        if (!content.detail.empty()) {
            pen.skip(detail_indent);
            pen.write(content.detail, content.colour);
            return;
        }
        paint_breakpoint(pen.cells(0, 1).at(0.5F, 0.5F), breakpoint);
        if (on_dot) {
            show_tip(breakpoint.spec.enabled ? "Click to disable it" : "Click to enable it");
        }
        if (on_dot && row.clicked) {
            toggle_enabled(context, breakpoint);
        }
        if (draw_remover(pen, row)) {
            context.frontend.report(context.session.remove_breakpoint(breakpoint.id));
        }
        paint_summary(pen, breakpoint);
        if (row.hovered && !on_dot && pen.was_cut()) {
            show_tip(printable(breakpoint.spec.where));
        }
    }

    static void paint_summary(Pen& pen, const Breakpoint& breakpoint) {
        const debugger::BreakpointSpec& spec = breakpoint.spec;
        if (breakpoint.hits > 0) {
            pen.write_last(
                fmt::format("{} hit{}", breakpoint.hits, breakpoint.hits == 1 ? "" : "s"),
                colour::muted);
        }
        pen.skip(2);
        pen.write(fmt::format("{:>2} ", breakpoint.id), colour::muted);
        if (spec.trigger != Trigger::Execute) {
            pen.write(trigger_name(spec.trigger), spec.enabled ? colour::orange : colour::muted);
            pen.skip(1);
        }
        pen.write(printable(spec.where), spec.enabled ? colour::text : colour::muted);
        if (spec.trigger != Trigger::Execute && breakpoint.length > 1) {
            pen.write(fmt::format(", {} bytes", breakpoint.length), colour::muted);
        }
    }

    static void offer_commands(PanelContext& context, const std::vector<Breakpoint>& all,
                               const Breakpoint& selected) {
        const bool in_menu = begin_menu(context.input, "menu");
        const auto chosen = [&](const char* text, const char* key, SDL_Keycode code,
                                bool enabled = true) {
            return in_menu ? ImGui::MenuItem(text, key, false, enabled)
                           : enabled && context.input.pressed(code);
        };
        if (chosen("Go there", "Enter", SDLK_RETURN, selected.location.has_value())) {
            selected.spec.trigger == Trigger::Execute
                ? context.desk.show_code(context.session, *selected.location)
                : context.desk.show_memory(*selected.location);
        }
        if (chosen("Edit…", "F2", SDLK_F2)) {
            edit(context, selected);
        }
        if (chosen(selected.spec.enabled ? "Disable" : "Enable", "Space", SDLK_SPACE)) {
            toggle_enabled(context, selected);
        }
        if (chosen("Remove", "Delete", SDLK_DELETE)) {
            context.frontend.report(context.session.remove_breakpoint(selected.id));
        }
        if (in_menu) {
            ImGui::Separator();
            if (ImGui::MenuItem("Remove them all")) {
                for (const Breakpoint& breakpoint : all) {
                    context.frontend.report(context.session.remove_breakpoint(breakpoint.id));
                }
            }
            end_menu();
        }
    }

    RowList list_;
    std::size_t count_ = 0;  // as last drawn
};

}  // namespace

std::unique_ptr<Panel> make_breakpoints_panel() {
    return std::make_unique<BreakpointsPanel>();
}

}  // namespace scarab::ui

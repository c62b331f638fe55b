#include "ui/panels/panel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "debugger/places.hpp"

namespace scarab::ui {

namespace {

Strip strip_in(const Box& band) {
    return Strip{
        anchored(band.at(0.5F, 0.5F), {0.5F, 0.5F}, {band.size.x - points(12), control_height()})};
}

}  // namespace

void PanelContext::menu_item(Action action) const {
    if (ImGui::MenuItem(action_label(action), shortcut_name(action).c_str(), false,
                        frontend.can(action))) {
        frontend.perform(action);
    }
}

std::vector<debugger::Hit> PanelContext::accesses_hit() const {
    std::vector<debugger::Hit> hits = session.last_stop().hits;
    std::erase_if(hits, [&](const debugger::Hit& hit) {
        return !stopped || hit.event.size == 0 || hit.event.direction == Direction::Fetch;
    });
    return hits;
}

Strip take_header(Box& box) {
    const Box band{box.corner, {box.size.x, control_height() + points(6)}};
    box.corner.y += band.size.y;
    box.size.y -= band.size.y;
    return strip_in(band);
}

Strip take_footer(Box& box) {
    const float height = control_height() + points(8);
    box.size.y -= height;
    return strip_in({box.at(0, 1), {box.size.x, height}});
}

Box below_margin(const Box& box) {
    return {{box.corner.x, box.corner.y + points(3)}, {box.size.x, box.size.y - points(3)}};
}

bool draw_remover(Pen& pen, const Row& row) {
    const Box cross = pen.cells(pen.room() - 2, 2);
    pen.write_last(" ", colour::text);
    if (row.hovered) {
        paint_glyph(Glyph::Cross, cross.at(0.7F, 0.5F),
                    pointer_in(cross) ? colour::red : colour::faint);
    }
    return row.clicked && pointer_in(cross);
}

void paint_remark(const Strip& strip, const std::string& text, ImU32 colour) {
    const FontScope small{Font::Small};
    const Box& box = strip.rest();
    if (box.size.x > std::min(points(100), text_size(text).x + points(8))) {
        paint_text(*ImGui::GetWindowDrawList(), {box.at(1, 0).x - points(4), box.at(0, 0.5F).y},
                   {1, 0.5F}, colour, elided(text, box.size.x - points(8)));
    }
}

bool draw_gutter(const Row& row, const debugger::Breakpoint* breakpoint, bool at_pc,
                 bool has_code) {
    const Pen pen{row.box};
    const ImVec2 dot = pen.cells(0, 1).at(0.5F, 0.5F);
    const bool hovered = row.hovered && has_code && pointer_in(pen.cells(-1, gutter_columns + 1));
    if (at_pc) {
        fill(row.box, colour::ink);  // over any selection
        fill(row.box, faded(colour::gold, 0.16F));
        paint_glyph(Glyph::Play, pen.cells(2, 1).at(0.5F, 0.5F), colour::gold);
    }
    if (breakpoint != nullptr) {
        paint_breakpoint(dot, *breakpoint);
    } else if (hovered) {
        ImGui::GetWindowDrawList()->AddCircleFilled(dot, points(5), faded(colour::red, 0.4F));
    }
    return hovered && row.clicked;
}

void paint_breakpoint(ImVec2 centre, const debugger::Breakpoint& breakpoint) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const debugger::BreakpointSpec& spec = breakpoint.spec;
    const int corners = spec.message.empty() ? 24 : 4;
    const float radius = points(spec.message.empty() ? 5 : 6);
    if (!spec.enabled || !breakpoint.problem.empty()) {
        list.AddCircle(centre, radius - 0.5F, spec.enabled ? colour::red : colour::muted, corners,
                       points(1) * 1.5F);
        return;
    }
    list.AddCircleFilled(centre, radius, colour::red, corners);
    if (!spec.condition.empty() || spec.from_hit > 1) {
        fill(anchored(centre, {0.5F, 0.5F}, points(6, 2)), colour::ink);
    }
}

void code_menu_items(PanelContext& context) {
    const debugger::Breakpoint* breakpoint = context.session.breakpoint_at(context.desk.cursor());
    if (breakpoint == nullptr) {
        context.menu_item(Action::NewBreakpoint);
    } else if (ImGui::MenuItem("Edit the breakpoint…")) {
        context.frontend.edit_breakpoint(BreakpointForm::of(breakpoint->spec, breakpoint->id));
    }
    context.menu_item(Action::ToggleBreakpoint);
    context.menu_item(Action::RunToCursor);
    if (ImGui::MenuItem("Set PC here", nullptr, false, context.stopped)) {
        const Location where = context.desk.cursor();
        context.frontend.report(context.session.set_register(
            *find_register("pc", processor_in(where.space)), where.address));
    }
    context.menu_item(Action::GoToPc);
}

void watchpoint_menu_items(PanelContext& context, Location start, u32 length) {
    using enum debugger::Trigger;
    for (const auto& [trigger, words] : {std::pair{Write, "Stop on a write"},
                                         {Read, "Stop on a read"},
                                         {Change, "Stop on a change"}}) {
        if (ImGui::MenuItem(words)) {
            context.frontend.report(context.session.add_breakpoint(
                spec_at(trigger, start, context.session.inspector(), length)));
            context.desk.layout.bring_forward(panel_name::breakpoints);
        }
    }
}

void inquiry_menu_items(PanelContext& context, const std::optional<debugger::Holder>& subject) {
    if (subject) {
        label(elided(holder_text(*subject, context.session.inspector()), points(260)), Font::Small,
              colour::muted);
    }
    for (const Inquiry inquiry : all_inquiries) {
        const bool applies = subject && applies_to(inquiry, *subject);
        if ((applies || !subject) &&
            ImGui::MenuItem(inquiry_label(inquiry), nullptr, false, applies) && subject) {
            context.frontend.inquire(inquiry, *subject);
        }
    }
}

void add_watch(PanelContext& context, const std::string& expression) {
    std::vector<std::string> watches = context.session.watches();
    watches.push_back(expression);
    context.frontend.report(context.session.set_watches(std::move(watches)));
    context.desk.layout.bring_forward(panel_name::watches);
}

std::string memory_expression(const debugger::Session& session, Location where, u32 length) {
    return fmt::format("[{}].{}", typed_address(where, session.inspector()),
                       length == 1   ? 'b'
                       : length == 4 ? 'l'
                                     : 'w');
}

}  // namespace scarab::ui

#include <fmt/core.h>

#include <utility>

#include "debugger/places.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

using debugger::StackEntry;

constexpr int remark_indent = 2;

// An entry's first row, or a line of its remark.
struct StackRow {
    std::size_t entry = 0;
    std::string_view remark;
};

class CallStackPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        if (!context.stopped) {
            paint_hint(box, fmt::format("The game is running. {} pauses it and shows its calls.",
                                        shortcut_name(Action::Continue)));
            return;
        }
        if (std::exchange(stops_, context.desk.stops()) != context.desk.stops()) {
            list_ = {};
        }
        const std::vector<StackEntry> stack = context.session.backtrace(context.session.cpu());
        box = below_margin(box);
        std::vector<StackRow> rows;
        for (std::size_t index = 0; index < stack.size(); ++index) {
            rows.push_back({index, {}});
            for (const auto line :
                 wrapped(stack[index].remark, RowArea{box}.columns() - remark_indent)) {
                rows.push_back({index, line});
            }
        }
        bool goes = list_.follow_keys(context.input, std::ssize(rows));
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(rows))) {
            paint_row(context, row, stack[rows[row.index].entry], rows[row.index].remark);
            goes |= row.clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (list_.selected < 0) {
            return;
        }
        const StackEntry& selected = stack[rows[list_.selected].entry];
        if (goes || context.input.pressed(SDLK_RETURN)) {
            const std::string focus = context.desk.focus();
            context.desk.show_code(context.session, in_cpu(context, selected.address));
            if (goes && context.desk.layout.shows(focus)) {
                context.desk.focus_on(focus);
            }
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context, selected);
            end_menu();
        }
    }

private:
    static Location in_cpu(const PanelContext& context, u32 address) {
        const Space space = space_of(context.session.cpu());
        return {space, address % context.session.inspector().size_of(space)};
    }

    static void paint_row(const PanelContext& context, const Row& row, const StackEntry& entry,
                          std::string_view remark) {
        Pen pen{row.box};
        if (!remark.empty()) {
            const bool interrupted =
                entry.call && entry.call->entry.kind == FlowEvent::Kind::Interrupt;
            pen.skip(remark_indent);
            pen.write(remark, interrupted && !entry.call->astray ? colour::muted : colour::red);
            return;
        }
        const std::string address = debugger::address_text(in_cpu(context, entry.address));
        const std::string place =
            entry.source ? context.session.symbols().sources().text_of(*entry.source) : address;
        pen.write_label(entry.label.empty() ? address : entry.label,
                        row.index == 0 ? colour::gold : colour::text);
        pen.skip(1);
        if ((entry.source || !entry.label.empty()) && pen.room() >= count_letters(address)) {
            pen.write_last(pen.room() >= count_letters(place) ? place : address, colour::muted);
        }
        if (row.hovered && pen.was_cut()) {
            show_tip(entry.label + "\n" + place);
        }
    }

    static void draw_menu(PanelContext& context, const StackEntry& entry) {
        const FlowEvent call = entry.call ? entry.call->entry : FlowEvent{};
        const bool has_slot = entry.call && call.kind != FlowEvent::Kind::Reset;
        const u32 slot_size = context.session.cpu() == Processor::M68k ? 4 : 2;
        if (ImGui::MenuItem("Stop on a write to its return address", nullptr, false, has_slot)) {
            context.frontend.report(context.session.add_breakpoint(
                spec_at(debugger::Trigger::Write, in_cpu(context, call.slot),
                        context.session.inspector(), slot_size)));
            context.desk.layout.bring_forward(panel_name::breakpoints);
        }
        if (ImGui::MenuItem("Show its return address in memory", nullptr, false, has_slot)) {
            context.desk.show_memory(in_cpu(context, call.slot));
        }
        if (ImGui::MenuItem("Who wrote its return address?", nullptr, false, has_slot)) {
            context.frontend.inquire(
                Inquiry::WhoWrote, debugger::Holder::memory(in_cpu(context, call.slot), slot_size));
        }
        if (ImGui::MenuItem("Go to the start of the routine", nullptr, false,
                            entry.call.has_value())) {
            context.desk.show_code(context.session, in_cpu(context, call.to));
        }
    }

    RowList list_;
    u64 stops_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_call_stack_panel() {
    return std::make_unique<CallStackPanel>();
}

}  // namespace scarab::ui

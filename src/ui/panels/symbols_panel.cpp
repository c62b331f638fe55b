#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/workspace/search.hpp"

namespace scarab::ui {

namespace {

class SymbolsPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const auto all = context.session.symbols().all();
        Strip header = take_header(box);
        const ButtonLook load{.text = "Load…",
                              .tip = "Load a symbol file, or drop one on the window"};
        if (flat_button("load", load, header.take_right(load.width()))) {
            context.frontend.perform(Action::LoadSymbols);
        }
        if (context.just_focused) {
            field_.take_keyboard(true);
        }
        const std::string hint =
            all.empty() ? "Search" : fmt::format("Search {} symbols", all.size());
        field_.draw(context.input, "##search", hint.c_str(), header.rest());
        search(context.session);

        const s64 count = typed_.empty() ? std::ssize(all) : std::ssize(matches_);
        if (count == 0) {
            paint_hint(box, all.empty() ? "Drop the assembler's map or listing on the window, or "
                                          "name an address with F2."
                                        : "No name has these letters in this order.");
            return;
        }
        const auto label_in = [&](s64 row) { return all[typed_.empty() ? row : matches_[row]]; };
        list_.follow_keys(context.input, count);
        bool goes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, count)) {
            paint_row(row, label_in(row.index));
            goes |= row.clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (list_.selected >= 0) {
            offer_commands(context, label_in(list_.selected), goes);
        }
    }

private:
    void search(const debugger::Session& session) {
        const std::string typed{trimmed(field_.text())};
        const bool retyped = std::exchange(typed_, typed) != typed;
        const bool revised = std::exchange(revision_, session.revision()) != session.revision();
        if ((retyped || revised) && !typed.empty()) {
            matches_ = matching_labels(session.symbols(), typed, session.symbols().all().size());
        }
        if (retyped) {
            list_ = {};
            list_.selected = typed.empty() ? -1 : 0;
        }
    }

    static void paint_row(const Row& row, const debugger::Label& label) {
        Pen pen{row.box};
        pen.write_last(label.is_place ? debugger::address_text(label.where)
                                      : fmt::format("= ${:X}", label.value),
                       label.is_place ? colour::muted : colour::violet);
        pen.write(label.name, label.is_users ? colour::green : colour::text);
        if (row.hovered && pen.was_cut()) {
            show_tip(label.name);
        }
    }

    static void offer_commands(PanelContext& context, const debugger::Label& label, bool goes) {
        debugger::Session& session = context.session;
        if (goes && label.is_place) {
            context.desk.show(session, label.where, context.input.shift());
        }
        if (!begin_menu(context.input, "menu")) {
            return;
        }
        ImGui::BeginDisabled(!label.is_place);
        if (ImGui::MenuItem("Show as code")) {
            context.desk.show_code(session, label.where);
        }
        if (ImGui::MenuItem("Show in memory")) {
            context.desk.show_memory(label.where);
        }
        ImGui::Separator();
        if (ImGui::MenuItem(action_label(Action::ToggleBreakpoint))) {
            context.frontend.report(session.toggle_breakpoint(label.where));
        }
        watchpoint_menu_items(context, label.where, 0);
        if (ImGui::MenuItem("Add to the watches")) {
            add_watch(context,
                      memory_expression(session, label.where,
                                        session.symbols().extent_of(label.where).value_or(2)));
        }
        ImGui::Separator();
        if (ImGui::MenuItem("Rename…")) {
            context.frontend.ask(name_question(session, label.where));
        }
        ImGui::EndDisabled();
        if (ImGui::MenuItem("Copy the name")) {
            ImGui::SetClipboardText(label.name.c_str());
        }
        end_menu();
    }

    TextField field_;
    RowList list_;
    std::vector<u32> matches_;  // of `typed_`, unless that is empty
    std::string typed_;
    u64 revision_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_symbols_panel() {
    return std::make_unique<SymbolsPanel>();
}

}  // namespace scarab::ui

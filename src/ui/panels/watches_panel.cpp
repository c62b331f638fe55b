#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "debugger/variables/watch_tree.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

using debugger::WatchRow;

// The decimal is left out where the expression needs the room.
void write_untyped_number(Pen& pen, const debugger::Variable& variable, ImU32 colour) {
    const s64 value = *variable.number;
    const std::string hex =
        fmt::format("{}${:0{}X}", value < 0 ? "-" : "",
                    value < 0 ? 0 - static_cast<u64>(value) : static_cast<u64>(value),
                    value > 0xFFFF ? 6
                    : value > 0xFF ? 4
                                   : 2);
    const std::string decimal = std::to_string(value);
    pen.write_last(hex, colour);
    if (count_letters(variable.name + decimal) + 2 <= pen.room()) {
        pen.write_last(decimal + " ", colour::muted);
    }
}

// A value gives way to the name, and the type to both.
void write_typed_value(Pen& pen, const debugger::Variable& variable, bool is_open, ImU32 colour) {
    const int name = count_letters(variable.name) + 1;
    const bool is_summed_up = is_open && !variable.number;
    const std::string& text = is_summed_up ? variable.type : variable.text;
    const int room = std::max(pen.room() - name, pen.room() / 3);
    pen.write_last(
        count_letters(text) <= room ? text : std::string{first_letters(text, room - 1)} + "…",
        is_summed_up ? colour::faint : colour);
}

void paint_opener(const Box& cell, bool is_open) {
    const ImVec2 centre = cell.at(0.5F, 0.5F);
    const auto at = [&](float along, float across) {
        return is_open ? ImVec2{centre.x - points(across), centre.y + points(along)}
                       : ImVec2{centre.x + points(along), centre.y + points(across)};
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(-2, -4), at(3, 0), at(-2, 4), colour::muted);
}

class WatchesPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        Strip header = take_header(box);
        const bool adds = adder_.draw(context.input, "##add", "Add an expression", header.rest());
        const bool added = adds && !trimmed(adder_.text()).empty();
        if (added) {
            add_watch(context, std::string{trimmed(adder_.text())});
            adder_.set_text("");
            adder_.take_keyboard();
        } else if (context.just_focused) {
            adder_.take_keyboard();
        }
        tree_.read(context.session, context.desk.stops());
        const std::vector<WatchRow>& rows = tree_.rows();
        if (added) {
            list_.keep_in_sight(std::ranges::find(rows, WatchRow::Kind::Locals, &WatchRow::kind) -
                                rows.begin() - 1);
        }
        if (rows.empty()) {
            if (pointer_in(box) && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
                adder_.take_keyboard();
            }
            paint_hint(box, "Type an expression above, such as d0, [a0+4].w or [score].l.");
            return;
        }
        if (!adds && !adder_.has_keyboard() && edited_ < 0) {
            follow_keys(context);
        }
        const bool is_tree = std::ranges::any_of(
            rows, [](const WatchRow& each) { return each.variable.child_count != 0; });
        for (const Row& row : list_.lay_out(context.input, box, std::ssize(rows))) {
            draw_row(context, row, is_tree);
        }
        edited_ = editor_.has_keyboard() ? edited_ : -1;
        if (selected() != nullptr && begin_menu(context.input, "menu")) {
            draw_menu(context, *selected());
            end_menu();
        }
    }

private:
    [[nodiscard]] const WatchRow* selected() const {
        const bool exists = list_.selected >= 0 && list_.selected < std::ssize(tree_.rows());
        return exists ? &tree_.rows()[list_.selected] : nullptr;
    }

    static bool opens(const WatchRow& entry) {
        return entry.variable.child_count != 0 || entry.kind == WatchRow::Kind::More;
    }

    void follow_keys(PanelContext& context) {
        list_.follow_keys(context.input, std::ssize(tree_.rows()));
        const WatchRow* entry = selected();
        if (entry == nullptr) {
            return;
        }
        if (entry->kind == WatchRow::Kind::Watch && context.input.pressed(SDLK_DELETE)) {
            replace(context, entry->watch, "");
        } else if (context.input.pressed(SDLK_RETURN)) {
            activate(context, *entry);
        } else if (opens(*entry) &&
                   context.input.pressed(entry->is_open ? SDLK_LEFT : SDLK_RIGHT)) {
            tree_.toggle(*entry);
        }
    }

    void activate(PanelContext& context, const WatchRow& entry) {
        if (entry.kind == WatchRow::Kind::Watch) {
            start_editing();
        } else if (opens(entry)) {
            tree_.toggle(entry);
        } else if (entry.variable.assignable) {
            context.frontend.ask(value_question(entry.variable.expression));
        }
    }

    void start_editing() {
        edited_ = list_.selected;
        list_.keep_in_sight(edited_);
        editor_.set_text(selected()->variable.expression);
        editor_.take_keyboard();
    }

    // Empty text removes it.
    static void replace(PanelContext& context, std::size_t index, std::string_view text) {
        std::vector<std::string> watches = context.session.watches();
        if (index < watches.size()) {
            watches[index] = trimmed(text);
            std::erase(watches, "");
            context.frontend.report(context.session.set_watches(std::move(watches)));
        }
    }

    void draw_row(PanelContext& context, const Row& row, bool is_tree) {
        const WatchRow& entry = tree_.rows()[row.index];
        if (row.index == edited_) {
            if (editor_.draw(context.input, "##edit", "", row.box)) {
                replace(context, entry.watch, editor_.text());
            }
            return;
        }
        if (row.right_clicked && !entry.variable.expression.empty()) {
            ImGui::OpenPopup("menu");
        }
        Pen pen{row.box};
        if (entry.kind != WatchRow::Kind::Watch) {
            pen.write_last(" ", colour::text);
        } else if (draw_remover(pen, row)) {
            replace(context, entry.watch, "");
        }
        const int indent = std::min(entry.depth, pen.room() / 3);
        const Box opener = pen.cells(indent, 2);
        pen.skip(is_tree ? indent + 2 : 0);
        if (opens(entry)) {
            paint_opener(opener, entry.is_open);
        }
        const bool is_heading = entry.variable.expression.empty();
        if (opens(entry) && (is_heading || pointer_in(opener))) {
            if (row.clicked) {
                tree_.toggle(entry);
            }
        } else if (row.hovered && context.input.double_clicked) {
            activate(context, entry);
        }
        if (is_heading) {
            pen.write(entry.variable.name, colour::muted);
        } else {
            write_entry(context, pen, entry, row.hovered);
        }
    }

    static void write_entry(const PanelContext& context, Pen& pen, const WatchRow& entry,
                            bool hovered) {
        const debugger::Variable& variable = entry.variable;
        const ImU32 colour = variable.text.starts_with('<') ? colour::faint
                             : entry.changed                ? colour::gold
                                                            : colour::text;
        const bool is_typed = !variable.type.empty();
        if (is_typed) {
            write_typed_value(pen, variable, entry.is_open, colour);
            pen.write(variable.name, colour::blue);
        } else {
            if (variable.number) {
                write_untyped_number(pen, variable, colour);
            }
            pen.write_code(variable.name, Language::Operands, context.session.cpu());
            pen.skip(1);
            pen.write(entry.problem, colour::red);
        }
        if (hovered && (is_typed || pen.was_cut())) {
            const std::string place =
                variable.location ? " at " + debugger::address_text(*variable.location) : "";
            show_tip(fmt::format("{}{}\n{}{}", printable(variable.expression),
                                 is_typed ? ": " + variable.type + place : "", variable.text,
                                 entry.problem));
        }
    }

    void draw_menu(PanelContext& context, const WatchRow& entry) {
        const debugger::Variable& variable = entry.variable;
        const bool is_watch = entry.kind == WatchRow::Kind::Watch;
        inquiry_menu_items(context, subject_of_watch(context.session, variable.expression));
        ImGui::Separator();
        if (variable.location && variable.size != 0) {
            watchpoint_menu_items(context, *variable.location, variable.size);
            ImGui::Separator();
        }
        if (is_watch ? ImGui::MenuItem("Edit", "Enter") : ImGui::MenuItem("Add to the watches")) {
            is_watch ? start_editing() : add_watch(context, variable.expression);
        }
        if (ImGui::MenuItem("Set its value…", nullptr, false, variable.assignable)) {
            context.frontend.ask(value_question(variable.expression));
        }
        if (variable.location && ImGui::MenuItem("Show it in memory")) {
            context.desk.show_memory(*variable.location);
        }
        if (variable.points_to || variable.type.empty()) {
            if (ImGui::MenuItem("Show the memory it points to")) {
                const auto where = variable.points_to ? Result{*variable.points_to}
                                                      : context.session.locate(variable.expression);
                where ? context.desk.show_memory(*where) : context.frontend.report(where);
            }
        }
        if (is_watch && ImGui::MenuItem("Remove", "Delete")) {
            replace(context, entry.watch, "");
        }
    }

    debugger::WatchTree tree_;
    RowList list_;
    TextField adder_;
    TextField editor_;
    s64 edited_ = -1;
};

}  // namespace

std::unique_ptr<Panel> make_watches_panel() {
    return std::make_unique<WatchesPanel>();
}

}  // namespace scarab::ui

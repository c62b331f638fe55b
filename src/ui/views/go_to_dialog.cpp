#include "ui/views/go_to_dialog.hpp"

#include <utility>

#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

void go_to_destination(Frontend& frontend, const Destination& destination, bool other_way) {
    const debugger::Session& session = frontend.game->session();
    if (destination.where) {
        frontend.desk.show(session, *destination.where, other_way);
    } else if (destination.source) {
        frontend.desk.show_source(session, *destination.source);
    } else {
        frontend.desk.focus_on(destination.panel);
    }
}

}  // namespace

void GoToDialog::draw(Frontend& frontend, Input& input) {
    if (!begin_dialog("Go to anything", frontend.dialog == Dialog::GoTo, points(600, 400))) {
        searched_.reset();
        return;
    }
    input.has_keys = true;
    if (!searched_) {
        field_ = {};
    }
    if (!field_.has_keyboard()) {
        field_.take_keyboard();
    }
    const Box field{ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, points(30)}};
    bool goes = field_.draw(input, "##place",
                            "A label, an address, an expression, FILE:LINE or a panel", field);
    search(frontend.game->session());

    const float top = field.at(0, 1).y + points(8);
    const float foot = ImGui::GetWindowPos().y + ImGui::GetWindowHeight() - points(38);
    goes |= draw_destinations(input, {{field.corner.x, top}, {field.size.x, foot - top}});
    ImGui::SetCursorScreenPos({field.corner.x, foot + points(10)});
    label("Enter goes there. Shift+Enter shows code as bytes, and a variable as code.", Font::Small,
          colour::muted);
    if (goes && list_.selected >= 0) {
        frontend.dialog = Dialog::None;
        go_to_destination(frontend, found_[list_.selected], input.shift());
    }
    end_dialog(frontend.dialog == Dialog::GoTo);
}

void GoToDialog::search(const debugger::Session& session) {
    const bool revised = std::exchange(revision_, session.revision()) != session.revision();
    if (std::exchange(searched_, field_.text()) == field_.text() && !revised) {
        return;
    }
    std::vector<Destination> panels;
    for (const PanelKind& kind : panel_kinds()) {
        panels.push_back({.name = kind.title, .detail = "panel", .panel = kind.name});
    }
    found_ = destinations(session, field_.text(), panels);
    if (found_.empty()) {
        const auto where = session.locate(field_.text());
        problem_ = "Nothing matches" + (where ? "" : ": " + where.error().message);
    }
    list_ = {};
    list_.selected = 0;
}

bool GoToDialog::draw_destinations(const Input& input, const Box& box) {
    const FontScope mono{Font::Mono};
    fill(box, colour::ink, points(6));
    if (found_.empty()) {
        paint_hint(box, problem_);
    }
    bool clicked = false;
    list_.follow_keys(input, std::ssize(found_));
    const Box inside =
        anchored(box.at(0.5F, 0.5F), {0.5F, 0.5F}, {box.size.x, box.size.y - points(10)});
    for (const Row& row : list_.lay_out(input, inside, std::ssize(found_))) {
        if (row.index == list_.selected) {
            fill(row.box, colour::deep_green);
        }
        Pen pen{row.box};
        pen.write_last(found_[row.index].detail,
                       row.index == list_.selected ? colour::text : colour::muted);
        pen.write(found_[row.index].name);
        clicked |= row.clicked;
    }
    return clicked;
}

}  // namespace scarab::ui

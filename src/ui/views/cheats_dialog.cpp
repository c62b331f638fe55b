#include "ui/views/cheats_dialog.hpp"

#include <algorithm>

#include "ui/panels/panel.hpp"

namespace scarab::ui {

namespace {

constexpr int cheat_switch_columns = 4;

void paint_cheat_switch(const Box& cells, bool on) {
    const Box slot = anchored(cells.at(0, 0.5F), {0, 0.5F}, points(22, 12));
    fill(slot, on ? colour::green : colour::line, points(6));
    ImGui::GetWindowDrawList()->AddCircleFilled(slot.at(on ? 0.73F : 0.27F, 0.5F), points(4),
                                                on ? colour::ink : colour::muted);
}

}  // namespace

void CheatsDialog::draw(Frontend& frontend, Input& input) {
    if (!begin_dialog("Cheats", frontend.dialog == Dialog::Cheats, points(640, 440))) {
        edited_ = -1;
        return;
    }
    input.has_keys = true;
    const CheatList& list = frontend.deck.cheat_list;
    if (edited_ < 0) {
        fields_ = {};
        select(list, std::ssize(list.cheats));
    }
    const Box area{ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()};
    const float foot = area.at(0, 1).y;
    draw_list(frontend, input, {area.corner, {area.size.x, area.size.y - points(92)}});
    const bool entered =
        draw_fields(input, {{area.corner.x, foot - points(82)}, {area.size.x, points(28)}});
    draw_foot(frontend, {{area.corner.x, foot - points(32)}, {area.size.x, points(32)}}, entered);
    end_dialog(frontend.dialog == Dialog::Cheats);
}

void CheatsDialog::draw_list(Frontend& frontend, const Input& input, const Box& box) {
    const FontScope mono{Font::Mono};
    std::vector<NamedCheat>& cheats = frontend.deck.cheat_list.cheats;
    const s64 count = std::ssize(cheats);
    fill(box, colour::ink, points(6));
    rows_.follow_keys(input, count + 1);
    std::optional<s64> removed;
    for (const Row& row : rows_.lay_out(input, below_margin(box), count + 1)) {
        Pen pen{row.box};
        pen.skip(cheat_switch_columns);
        if (row.index == count) {
            pen.write("New cheat", colour::muted);
            continue;
        }
        NamedCheat& cheat = cheats[row.index];
        const Box cells = pen.cells(0, cheat_switch_columns);
        if (row.clicked && pointer_in(cells)) {
            cheat.on = !cheat.on;
            cheat_list_changed(frontend);
        }
        paint_cheat_switch(cells, cheat.on);
        removed = draw_remover(pen, row) ? row.index : removed;
        const int codes_column = pen.room() / 2 + cheat_switch_columns;
        pen.write(cheat.name, cheat.on ? colour::text : colour::muted);
        pen.tab(codes_column);
        pen.write(cheat.codes_text(), cheat.on ? colour::violet : colour::faint);
    }
    if (input.pressed(SDLK_DELETE) && input.shift() && edited_ < count) {
        removed = edited_;
    }
    if (removed) {
        cheats.erase(cheats.begin() + *removed);
        cheat_list_changed(frontend);
    }
    if (removed || rows_.selected != edited_) {
        select(frontend.deck.cheat_list, removed.value_or(rows_.selected));
    }
}

bool CheatsDialog::draw_fields(Input& input, const Box& box) {
    const bool tabbed = input.pressed(SDLK_TAB);
    current_field_ = tabbed ? 1 - current_field_ : current_field_;
    if (tabbed || (!ImGui::IsAnyItemActive() && !fields_[current_field_].has_keyboard())) {
        fields_[current_field_].take_keyboard();
    }
    Strip strip{box};
    bool entered = fields_[0].draw(input, "##codes", "SCRA-BJX0 + FFFE12:0009",
                                   strip.take_left(box.size.x / 2));
    current_field_ = ImGui::IsItemActivated() ? 0 : current_field_;
    entered |= fields_[1].draw(input, "##name", "A name for it", strip.rest());
    current_field_ = ImGui::IsItemActivated() ? 1 : current_field_;
    return entered;
}

void CheatsDialog::draw_foot(Frontend& frontend, const Box& box, bool entered) {
    const CheatList& list = frontend.deck.cheat_list;
    const bool is_new = edited_ == std::ssize(list.cheats);
    Strip strip{box};
    const auto place_button = [&] {
        const Box place = strip.take_right(points(88));
        ImGui::SetCursorScreenPos(place.corner);
        return place.size;
    };
    if (primary_button(is_new ? "Add" : "Change", place_button()) || entered) {
        submit(frontend, entered);
    }
    if (ImGui::Button("Close", place_button())) {
        frontend.dialog = Dialog::None;
    }

    const std::string& problem = problem_.empty() ? list.problem() : problem_;
    const char* hint = frontend.game->player().is_replaying()
                           ? "These take effect when the demo ends or you take over."
                       : is_new ? "Game Genie or Action Replay codes, joined by +."
                                : "Enter switches it on or off. Shift+Delete removes it.";
    const FontScope small{Font::Small};
    const float width = strip.rest().size.x - points(8);
    paint_text(*ImGui::GetWindowDrawList(), box.at(0, 0.4F), {0, 0.5F},
               problem.empty() ? colour::muted : colour::red,
               problem.empty() ? hint : elided(problem, 2.6F * width), width);
}

void CheatsDialog::select(const CheatList& list, s64 row) {
    const bool is_new = row == std::ssize(list.cheats);
    rows_.selected = edited_ = row;
    rows_.keep_in_sight(row);
    fields_[0].set_text(is_new ? "" : list.cheats[row].codes_text());
    fields_[1].set_text(is_new ? "" : list.cheats[row].name);
    current_field_ = is_new ? 0 : current_field_;
    problem_.clear();
}

void CheatsDialog::submit(Frontend& frontend, bool may_switch) {
    auto typed = NamedCheat::parse(fields_[1].text(), fields_[0].text());
    if (!typed) {
        problem_ = typed.error().message;
        return;
    }
    std::vector<NamedCheat>& cheats = frontend.deck.cheat_list.cheats;
    if (edited_ == std::ssize(cheats)) {
        cheats.push_back(std::move(*typed));
        ++edited_;
    } else {
        NamedCheat& cheat = cheats[edited_];
        typed->on = cheat.on;
        typed->on ^= may_switch && *typed == cheat;
        cheat = std::move(*typed);
    }
    cheat_list_changed(frontend);
    select(frontend.deck.cheat_list, edited_);
}

}  // namespace scarab::ui

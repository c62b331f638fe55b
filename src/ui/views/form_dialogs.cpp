#include "ui/views/form_dialogs.hpp"

#include <utility>

#include "base/text.hpp"

namespace scarab::ui {

namespace {

using debugger::Trigger;

constexpr std::size_t where_field = 0;
constexpr std::size_t length_field = 1;

struct FormLine {
    const char* name;
    const char* hint;
    std::string& text;
};

Box next_form_row() {
    return {ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, points(28)}};
}

Strip named_row(const Box& row, const char* name) {
    const FontScope small{Font::Small};
    Strip strip{row};
    paint_text(*ImGui::GetWindowDrawList(), strip.take_left(points(96)).at(0, 0.5F), {0, 0.5F},
               colour::muted, name);
    return strip;
}

// The problem or else the hint, and the two buttons. Returns whether the form was sent.
bool draw_form_foot(Frontend& frontend, const std::string& problem, const char* hint,
                    const char* verb) {
    const ImVec2 button = points(88, 32);
    const Box dialog{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    const ImVec2 corner{dialog.at(1, 1).x - 2 * button.x - points(28),
                        dialog.at(1, 1).y - button.y - points(16)};
    {
        const FontScope small{Font::Small};
        const float width = corner.x - dialog.corner.x - points(32);
        paint_text(*ImGui::GetWindowDrawList(),
                   {dialog.corner.x + points(20), corner.y + button.y / 2}, {0, 0.5F},
                   problem.empty() ? colour::muted : colour::red,
                   problem.empty() ? hint : elided(problem, 2.6F * width), width);
    }
    ImGui::SetCursorScreenPos(corner);
    if (ImGui::Button("Cancel", button)) {
        frontend.dialog = Dialog::None;
    }
    ImGui::SameLine(0, points(8));
    return primary_button(verb, button);
}

void close_unless_failed(Frontend& frontend, const Result<>& result, std::string& problem) {
    if (result) {
        frontend.dialog = Dialog::None;
    } else {
        problem = result.error().message;
    }
}

void draw_triggers(debugger::BreakpointSpec& spec, Strip strip) {
    constexpr std::array words{"Execution", "Read", "Write", "Change", "Event"};
    for (const Trigger trigger : debugger::all_triggers) {
        const char* word = words[static_cast<std::size_t>(trigger)];
        const ButtonLook look{.text = word, .lit = trigger == spec.trigger};
        if (flat_button(word, look, strip.take_left(look.width()))) {
            spec.trigger = trigger;
        }
    }
}

}  // namespace

void QuestionDialog::draw(Frontend& frontend, Input& input) {
    Question& question = frontend.question;
    if (!begin_dialog(question.title, frontend.dialog == Dialog::Question, points(560, 176))) {
        is_open_ = false;
        return;
    }
    input.has_keys = true;
    if (!std::exchange(is_open_, true)) {
        problem_.clear();
        field_ = {};
        field_.set_text(question.text);
    }
    if (!field_.has_keyboard()) {
        field_.take_keyboard(problem_.empty());
    }
    label(elided(question.subject, ImGui::GetContentRegionAvail().x), Font::Small, colour::muted);
    bool sent = field_.draw(input, "##answer", "", next_form_row());
    sent |= draw_form_foot(frontend, problem_, question.hint, "OK");
    if (sent) {
        close_unless_failed(
            frontend,
            question.answer(frontend.game->session(), std::string{trimmed(field_.text())}),
            problem_);
    }
    end_dialog(frontend.dialog == Dialog::Question);
}

void BreakpointDialog::draw(Frontend& frontend, Input& input) {
    if (!begin_dialog("Breakpoint", frontend.dialog == Dialog::Breakpoint, points(620, 332))) {
        is_open_ = false;
        return;
    }
    input.has_keys = true;
    BreakpointForm& form = frontend.breakpoint_form;
    const Box row = next_form_row();
    draw_triggers(form.spec, named_row(row, "Stop on"));
    bool sent = draw_fields(form, input, row);
    is_open_ = true;
    sent |= draw_form_foot(frontend, problem_, "With a message, the game logs it and runs on.",
                           form.id ? "Change" : "Add");
    if (sent) {
        close_unless_failed(frontend, form.submit(frontend.game->session()), problem_);
    }
    end_dialog(frontend.dialog == Dialog::Breakpoint);
}

bool BreakpointDialog::draw_fields(BreakpointForm& form, Input& input, Box row) {
    const bool catches = form.spec.trigger == Trigger::Catch;
    const bool has_length = !catches && form.spec.trigger != Trigger::Execute;
    const std::array<FormLine, 5> lines{{
        {catches ? "Event" : "Address",
         catches      ? "Choose one"
         : has_length ? "Such as score, $FF8000, sp, vram:$C000"
                      : "Such as main, $200, z80:$38, game.s:57",
         form.spec.where},
        {"Length", "The variable's size, or 1", form.length},
        {"Condition", has_length ? "Such as value > 99" : "Such as d0 == 5 && [lives].b > 0",
         form.spec.condition},
        {"From hit", "1", form.from_hit},
        {"Log message", "Such as: score is {[score].w:d}", form.spec.message},
    }};
    if (!is_open_) {
        fields_ = {};
        current_ = where_field;
        problem_.clear();
    }
    const int step =
        input.step(SDLK_UP, SDLK_DOWN) + (input.pressed(SDLK_TAB) ? (input.shift() ? -1 : 1) : 0);
    current_ = (current_ + fields_.size() + step) % fields_.size();
    if (current_ == length_field && !has_length) {
        current_ += step < 0 ? -1 : 1;
    }
    if (step != 0 || (!ImGui::IsAnyItemActive() && !ImGui::IsPopupOpen("events") &&
                      !fields_[current_].has_keyboard())) {
        fields_[current_].take_keyboard();
    }

    bool entered = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!is_open_) {
            fields_[index].set_text(lines[index].text);
        }
        if (index == length_field && !has_length) {
            continue;
        }
        row.corner.y += points(35);
        Strip strip = named_row(row, lines[index].name);
        if (index == where_field && catches) {
            draw_event_chooser(input, strip.take_right(points(96)));
        }
        ImGui::PushID(static_cast<int>(index));
        entered |= fields_[index].draw(input, "##field", lines[index].hint, strip.rest());
        current_ = ImGui::IsItemActivated() ? index : current_;
        ImGui::PopID();
        lines[index].text = fields_[index].text();
    }
    return entered;
}

void BreakpointDialog::draw_event_chooser(Input& input, const Box& box) {
    if (!begin_chooser(input, "events", "Events", box)) {
        return;
    }
    int id = 0;
    for (const debugger::Catchable& event : debugger::catchable_events()) {
        const std::string name = std::string{event.name} + (event.argument.empty() ? "" : " ");
        if (menu_choice(id++, name + std::string{event.argument}, false, std::string{event.help})) {
            fields_[where_field].set_text(name);
            current_ = where_field;
        }
    }
    end_menu();
}

}  // namespace scarab::ui

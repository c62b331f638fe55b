#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/places.hpp"
#include "debugger/search/freezing.hpp"
#include "debugger/search/ram_search.hpp"
#include "ui/panels/panel.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

using debugger::RamSearch;
using debugger::RamShape;
using debugger::RamTest;

struct RamTestButton {
    RamTest::Kind kind;
    const char* text;
    const char* tip;
};

constexpr std::array buttons_against_last_step{
    RamTestButton{RamTest::Kind::Changed, "Changed", "Keep what has changed since the last step"},
    RamTestButton{RamTest::Kind::Same, "Same", "Keep what is as it was at the last step"},
    RamTestButton{RamTest::Kind::Less, "Less", "Keep what is less than at the last step"},
    RamTestButton{RamTest::Kind::Greater, "Greater", "Keep what is greater than at the last step"},
};

constexpr std::array buttons_against_number{
    RamTestButton{RamTest::Kind::Equal, "=", "Keep what equals the number (Enter)"},
    RamTestButton{RamTest::Kind::Unequal, "Not", "Keep what differs from the number"},
    RamTestButton{RamTest::Kind::Less, "<", "Keep what is less than the number"},
    RamTestButton{RamTest::Kind::Greater, ">", "Keep what is greater than the number"},
    RamTestButton{RamTest::Kind::By, "By",
                  "Keep what has risen by the number since the last step; -1 is a fall"},
};

const char* ram_size_name(unsigned size) {
    return size == 1 ? "Bytes" : size == 2 ? "Words" : "Longs";
}

void thaw_variable(Frontend& frontend, Location where, unsigned size) {
    debugger::search::unfreeze(frontend.game->session(), where, size);
    bool was_listed = false;
    for (NamedCheat& cheat : frontend.deck.cheat_list.cheats) {
        if (cheat.on && std::ranges::any_of(cheat.codes, [&](const Cheat& code) {
                return debugger::search::writes_to(code, where, size);
            })) {
            cheat.on = false;
            was_listed = true;
        }
    }
    if (was_listed) {
        cheat_list_changed(frontend);
    }
}

Question cheat_question(Frontend& frontend, const RamSearch::Candidate& variable, unsigned size) {
    const Location where = variable.where;
    return {
        "Make a cheat", frontend.game->session().inspector().describe(where),
        std::to_string(variable.value), "The value to hold it at. The game's Cheats keep it.",
        [&frontend, where, size](debugger::Session& session, const std::string& typed) -> Result<> {
            const auto value = session.evaluate(typed);
            auto codes =
                value ? debugger::search::codes_holding(where, size, *value) : value.error();
            if (!codes) {
                return codes.error();
            }
            thaw_variable(frontend, where, size);
            const NamedCheat& cheat = frontend.deck.cheat_list.cheats.emplace_back(NamedCheat{
                fmt::format("{} = {}", typed_address(where, session.inspector()), *value),
                std::move(*codes)});
            frontend.notices.tell("cheats", "Added the cheat " + cheat.codes_text());
            cheat_list_changed(frontend);
            return {};
        }};
}

class RamSearchPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        RamSearch& search = context.session.ram_search();
        if (search.has_begun()) {
            shape_ = search.shape();
        }
        draw_header(context, search, take_header(box));
        if (!search.has_begun()) {
            note_.clear();
            paint_hint(box,
                       "To find a variable, such as the lives: press Start, play until it has "
                       "changed, and say how. Repeat that until few places are left.");
            return;
        }
        const bool typing = field_.has_keyboard();
        draw_tests(context, search, box);
        note_ = fmt::format("{} left", search.count());
        if (search.count() == 0) {
            paint_hint(box, "Nothing is left. Undo a step, or try another size.");
        } else {
            draw_candidates(context, search, box, typing);
        }
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override { return note_.c_str(); }

private:
    void draw_header(PanelContext& context, RamSearch& search, Strip strip) {
        const RamShape before = shape_;
        const ButtonLook start{.text = search.has_begun() ? "Start again" : "Start",
                               .tip = "Make every place a candidate",
                               .lit = !search.has_begun()};
        bool starts = flat_button("start", start, strip.take_left(start.width()));
        const ButtonLook undo{
            .text = "Undo",
            .tip = search.story().empty() ? "Take the last step back" : "So far: " + search.story(),
            .enabled = search.can_undo()};
        if (flat_button("undo", undo, strip.take_left(undo.width()))) {
            context.frontend.report(search.undo());
        }
        draw_shape_chooser(context, strip.take_right(std::min(points(190), strip.rest().size.x)));
        starts |= search.has_begun() && shape_ != before;
        if (starts) {
            context.frontend.report(search.start(context.session.inspector(), shape_));
            list_ = {};
        }
    }

    void draw_shape_chooser(PanelContext& context, const Box& box) {
        const char* const memory = shape_.space == Space::M68k  ? "work RAM"
                                   : shape_.space == Space::Z80 ? "Z80 RAM"
                                                                : "save RAM";
        const std::string size = ram_size_name(shape_.size);
        if (!begin_chooser(
                context.input, "shape",
                fmt::format("{} in {}", shape_.is_signed ? "Signed " + to_lower(size) : size,
                            memory),
                box)) {
            return;
        }
        int id = 0;
        for (const unsigned bytes : {1, 2, 4}) {
            if (menu_choice(id++, ram_size_name(bytes), bytes == shape_.size)) {
                shape_.size = bytes;
            }
        }
        ImGui::Separator();
        shape_.is_signed ^= menu_choice(id++, "Signed", shape_.is_signed);
        ImGui::Separator();
        for (const debugger::MemoryArea& area : context.session.inspector().memory_areas()) {
            if (area.name.ends_with(" RAM") &&
                menu_choice(id++, area.name, area.start.space == shape_.space)) {
                shape_.space = area.start.space;
            }
        }
        end_menu();
    }

    void draw_tests(PanelContext& context, RamSearch& search, Box& box) {
        const auto narrow = [&](const RamTest& test) {
            context.frontend.report(search.narrow(context.session.inspector(), test));
            list_ = {};
        };
        const auto pressed = [](const RamTestButton& button, const Box& place, bool enabled) {
            fill(place, colour::panel, points(4));
            const FontScope small{Font::Small};
            const bool clicked =
                flat_button(button.tip, {.tip = button.tip, .enabled = enabled}, place);
            paint_text(*ImGui::GetWindowDrawList(), place.at(0.5F, 0.5F), {0.5F, 0.5F},
                       enabled ? colour::text : colour::faint, button.text);
            return clicked;
        };
        Strip upper = take_header(box);
        const float width = std::min((upper.rest().size.x - points(12)) / 4, points(120));
        for (const RamTestButton& button : buttons_against_last_step) {
            if (pressed(button, upper.take_left(width), true)) {
                narrow({button.kind});
            }
        }

        Strip lower = take_header(box);
        std::optional<RamTest::Kind> kind;
        if (field_.draw(context.input, "##number", "A number", lower.take_left(width))) {
            kind = RamTest::Kind::Equal;
        }
        const bool has_number = !trimmed(field_.text()).empty();
        for (const RamTestButton& button : buttons_against_number) {
            if (pressed(button, lower.take_left((3 * width - points(8)) / 5), has_number)) {
                kind = button.kind;
            }
        }
        if (kind && has_number) {
            const auto number = context.session.evaluate(field_.text());
            context.frontend.report(number);
            if (number) {
                narrow({*kind, *number});
            }
        }
    }

    void draw_candidates(PanelContext& context, const RamSearch& search, const Box& box,
                         bool typing) {
        const debugger::Inspector inspector = context.session.inspector();
        bool previews = list_.follow_keys(context.input, search.count());
        bool toggles = !typing && context.input.pressed(SDLK_SPACE);
        bool edits = !typing && context.input.pressed(SDLK_RETURN);
        for (const Row& row : list_.lay_out(context.input, box, search.count())) {
            const bool on_dot = draw_row(context, row, search.candidate(inspector, row.index));
            toggles |= row.clicked && on_dot;
            previews |= row.clicked && !on_dot;
            edits |= row.hovered && !on_dot && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (list_.selected < 0) {
            return;
        }
        const RamSearch::Candidate chosen = search.candidate(inspector, list_.selected);
        if (previews) {
            context.desk.wanted_memory = chosen.where;
            context.desk.layout.bring_forward(panel_name::memory);
        }
        if (toggles) {
            toggle_freeze(context, chosen);
        } else if (edits) {
            ask_for_value(context, chosen.where);
        } else if (context.input.pressed(SDLK_F2)) {
            context.frontend.ask(name_question(context.session, chosen.where));
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context, chosen);
            end_menu();
        }
    }

    // Returns whether the pointer is on the dot that freezes it.
    bool draw_row(const PanelContext& context, const Row& row,
                  const RamSearch::Candidate& candidate) const {
        const bool frozen =
            debugger::search::is_frozen(context.session, candidate.where, shape_.size);
        const int digits = shape_.size == 4 ? 11 : shape_.size == 2 ? 6 : 4;
        Pen pen{row.box};
        const bool on_dot =
            shape_.space == Space::M68k && row.hovered && pointer_in(pen.cells(-1, 3));
        if (frozen || (row.hovered && shape_.space == Space::M68k)) {
            ImGui::GetWindowDrawList()->AddCircleFilled(pen.cells(0, 1).at(0.5F, 0.5F), points(4),
                                                        faded(colour::blue, frozen   ? 1
                                                                            : on_dot ? 0.6F
                                                                                     : 0.25F));
        }
        if (on_dot) {
            show_tip(frozen ? "Unfreeze (Space)" : "Freeze (Space)");
        }
        pen.skip(2);
        pen.write(debugger::address_text(candidate.where), colour::muted);
        const bool changed = candidate.value != candidate.before;
        pen.write(fmt::format(" {:>{}}", candidate.value, digits), frozen    ? colour::blue
                                                                   : changed ? colour::gold
                                                                             : colour::text);
        pen.write(fmt::format("  {:<{}} ", changed ? fmt::format("was {}", candidate.before) : "",
                              digits + 4),
                  colour::faint);
        pen.write_label(context.session.inspector().label_of(candidate.where), colour::green);
        return on_dot;
    }

    void toggle_freeze(PanelContext& context, const RamSearch::Candidate& variable) const {
        if (debugger::search::is_frozen(context.session, variable.where, shape_.size)) {
            thaw_variable(context.frontend, variable.where, shape_.size);
        } else {
            context.frontend.report(debugger::search::freeze(context.session, variable.where,
                                                             shape_.size, variable.value));
        }
    }

    void ask_for_value(PanelContext& context, Location where) const {
        context.frontend.ask(
            value_question(memory_expression(context.session, where, shape_.size)));
    }

    void draw_menu(PanelContext& context, const RamSearch::Candidate& variable) const {
        const Location where = variable.where;
        const bool in_work_ram = shape_.space == Space::M68k;
        const bool frozen = debugger::search::is_frozen(context.session, where, shape_.size);
        if (ImGui::MenuItem(frozen ? "Unfreeze" : "Freeze", "Space", false, in_work_ram)) {
            toggle_freeze(context, variable);
        }
        if (ImGui::MenuItem("Make a cheat…", nullptr, false, in_work_ram)) {
            context.frontend.ask(cheat_question(context.frontend, variable, shape_.size));
        }
        if (ImGui::MenuItem("Set the value…", "Enter")) {
            ask_for_value(context, where);
        }
        if (ImGui::MenuItem("Name…", "F2", false, shape_.space != Space::Sram)) {
            context.frontend.ask(name_question(context.session, where));
        }
        if (ImGui::MenuItem("Add to the watches")) {
            add_watch(context, memory_expression(context.session, where, shape_.size));
        }
        ImGui::Separator();
        inquiry_menu_items(context, debugger::Holder::memory(where, shape_.size));
        if (ImGui::MenuItem("Find pointers here", nullptr, false, shape_.space != Space::Sram)) {
            context.desk.wanted_pointers = where;
            context.desk.focus_on(panel_name::find);
        }
        ImGui::Separator();
        watchpoint_menu_items(context, where, shape_.size);
    }

    RamShape shape_;
    TextField field_;
    RowList list_;
    std::string note_;
};

}  // namespace

std::unique_ptr<Panel> make_ram_search_panel() {
    return std::make_unique<RamSearchPanel>();
}

}  // namespace scarab::ui

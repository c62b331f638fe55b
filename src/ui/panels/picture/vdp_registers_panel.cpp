#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "debugger/video/register_fields.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

class VdpRegistersPanel : public VideoPanel {
public:
    VdpRegistersPanel() : VideoPanel{4, 2} {}

    void update(PanelContext& context) override {
        const auto found = std::exchange(*found_, std::nullopt);
        if (found && found->site) {
            context.frontend.travel_to(*found->site, found->site->where());
            context.desk.show_code(context.session, found->site->where());
        } else if (found) {
            context.frontend.notices.tell(
                "debugger",
                fmt::format("The timeline has no write to vdp{} by the game", found->index));
        }
    }

    void draw(PanelContext& context, Box box) override {
        if (refresh(context)) {
            status_ = video::status_of(state);
            const bool has_stopped =
                std::exchange(stops_, context.desk.stops()) != context.desk.stops();
            if (has_stopped || state.registers != shown_) {
                before_ = shown_.value_or(state.registers);
                shown_ = state.registers;
            }
        }
        const s64 count = std::ssize(fields_) + std::ssize(status_);
        rows_.follow_keys(context.input, count);
        bool changes = context.input.pressed(SDLK_RETURN);
        for (const Row& row : rows_.lay_out(context.input, below_margin(box), count)) {
            if (row.index >= std::ssize(fields_)) {
                paint_fact(row, status_[row.index - fields_.size()]);
                continue;
            }
            paint_field(row, context.stopped);
            changes |= row.hovered && context.input.double_clicked;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        if (rows_.selected < 0 || rows_.selected >= std::ssize(fields_)) {
            return;
        }
        const video::RegisterField& field = fields_[rows_.selected];
        if (begin_menu(context.input, "menu")) {
            changes |= draw_menu(context, field);
            end_menu();
        }
        if (changes) {
            change(context, field);
        }
        ImGui::SetNextWindowSizeConstraints({}, {FLT_MAX, points(360)});
        if (begin_menu(context.input, "values")) {
            draw_values(context, field);
            end_menu();
        }
    }

private:
    static constexpr int title_column = 7;
    static constexpr int words_column = 26;

    static std::string name_of(const video::RegisterField& field) {
        return fmt::format("vdp{}", field.index);
    }

    void paint_field(const Row& row, bool stopped) const {
        const video::RegisterField& field = fields_[row.index];
        const video::Registers& registers = state.registers;
        Pen pen{row.box};
        if (row.index == 0 || fields_[row.index - 1].index != field.index) {
            pen.write(fmt::format("{:2} ", field.index), colour::blue);
            pen.write(fmt::format("{:02X}", registers.raw[field.index]),
                      stopped && registers.raw[field.index] != before_.raw[field.index]
                          ? colour::gold
                          : colour::text);
        }
        pen.tab(title_column);
        pen.write(field.title, colour::muted);
        pen.tab(words_column);
        const std::string words = field.text(registers);
        const bool changed = stopped && field.value_in(registers) != field.value_in(before_);
        pen.write(words, changed                               ? colour::gold
                         : words == "off" || words == "unused" ? colour::faint
                                                               : colour::text);
        if (row.hovered) {
            show_tip(fmt::format("{}: {}\n{}, {} · written as ${:04X}\nDouble-click to change it",
                                 field.title, words, name_of(field),
                                 field.high == field.low
                                     ? fmt::format("bit {}", field.low)
                                     : fmt::format("bits {} to {}", field.high, field.low),
                                 0x8000 | field.index << 8 | registers.raw[field.index]));
        }
    }

    static void paint_fact(const Row& row, const video::StatusFact& fact) {
        Pen pen{row.box};
        pen.tab(title_column);
        pen.write(fact.title, colour::muted);
        pen.tab(words_column);
        pen.write(fact.text, colour::green);
        if (row.hovered && pen.was_cut()) {
            show_tip(fact.text);
        }
    }

    void set(PanelContext& context, const video::RegisterField& field, u32 value) {
        const video::Registers now = video::state_of(context.session.inspector()).registers;
        context.frontend.report(
            video::set_vdp_register(context.session, field.index, field.with_value(now, value)));
        renew();
    }

    void ask_for_byte(PanelContext& context, const video::RegisterField& field) const {
        Question question = value_question("m68k." + name_of(field));
        question.subject = name_of(field);
        question.text = fmt::format("${:02X}", state.registers.raw[field.index]);
        context.frontend.ask(std::move(question));
    }

    void change(PanelContext& context, const video::RegisterField& field) {
        if (field.most() == 1) {
            set(context, field, field.value_in(state.registers) ^ 1);
        } else if (field.most() == 0xFF) {
            ask_for_byte(context, field);
        } else {
            ImGui::OpenPopup("values");
        }
    }

    // Of values that mean the same, the first stands for all.
    void draw_values(PanelContext& context, const video::RegisterField& field) {
        std::vector<std::string> offered;
        for (u32 value = 0; value <= field.most(); ++value) {
            video::Registers changed = state.registers;
            changed.raw[field.index] = field.with_value(changed, value);
            const std::string words = field.text(changed);
            if (std::ranges::find(offered, words) != offered.end()) {
                continue;
            }
            offered.push_back(words);
            if (menu_choice(static_cast<int>(value), words, words == field.text(state.registers))) {
                set(context, field, value);
            }
        }
    }

    // Returns whether the field is to be changed.
    bool draw_menu(PanelContext& context, const video::RegisterField& field) {
        label(name_of(field), Font::Small, colour::muted);
        if (ImGui::MenuItem("Go to the last write")) {
            context.frontend.start_job(
                "vdp-registers", "Searching",
                [found = found_, index = field.index](debugger::Past& past) {
                    *found = LastWrite{index, video::last_register_write(past, index)};
                });
        }
        if (ImGui::MenuItem("Stop on a write")) {
            debugger::BreakpointSpec spec;
            spec.trigger = debugger::Trigger::Catch;
            spec.where = fmt::format("vdp-register {}", field.index);
            context.frontend.report(context.session.add_breakpoint(spec));
            context.desk.layout.bring_forward(panel_name::breakpoints);
        }
        if (ImGui::MenuItem("Add to the watches")) {
            add_watch(context, name_of(field));
        }
        ImGui::Separator();
        if (ImGui::MenuItem("Change the register…")) {
            ask_for_byte(context, field);
        }
        return field.most() != 0xFF && ImGui::MenuItem("Change this part", "Enter");
    }

    struct LastWrite {
        unsigned index = 0;
        std::optional<debugger::Site> site;
    };

    std::span<const video::RegisterField> fields_ = video::register_fields();
    std::vector<video::StatusFact> status_;
    RowList rows_;
    std::optional<video::Registers> shown_;
    video::Registers before_;
    u64 stops_ = 0;
    // A job fills it in.
    std::shared_ptr<std::optional<LastWrite>> found_ = std::make_shared<std::optional<LastWrite>>();
};

}  // namespace

std::unique_ptr<Panel> make_vdp_registers_panel() {
    return std::make_unique<VdpRegistersPanel>();
}

}  // namespace scarab::ui

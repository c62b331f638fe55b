#include <algorithm>
#include <utility>

#include "ui/panels/findings_view.hpp"
#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace {

class AnswersPanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        const std::vector<Findings>& answers = context.desk.answers;
        if (const auto progress = context.frontend.progress_for(panel_name::answers)) {
            paint_waiting(box, *progress);
            return;
        }
        if (answers.empty()) {
            paint_hint(box,
                       "Right-click a byte, a register, an instruction or a watch to ask who wrote "
                       "it, who reads it, or why it has its value. Right-click the game to ask who "
                       "drew a pixel.");
            return;
        }
        if (std::exchange(given_, context.desk.answers_given()) != context.desk.answers_given()) {
            show(0);
        }
        draw_header(context, take_header(box));
        if (shown_ < answers.size()) {
            view_.draw(context, box, answers[shown_]);
        }
    }

    [[nodiscard]] const char* note(bool /*focused*/) const override { return link_note; }

private:
    void show(std::size_t index) {
        shown_ = index;
        view_ = {};
    }

    void draw_header(PanelContext& context, Strip strip) {
        const std::vector<Findings>& answers = context.desk.answers;
        const Box chooser = strip.take_left(std::max(strip.rest().size.x - points(96), points(60)));
        if (begin_chooser(context.input, "earlier", answers[shown_].title, chooser)) {
            for (std::size_t index = 0; index < answers.size(); ++index) {
                if (menu_choice(static_cast<int>(index), answers[index].title, index == shown_)) {
                    show(index);
                }
            }
            end_menu();
        }
        draw_return_button(context, strip);
    }

    FindingsView view_;
    std::size_t shown_ = 0;
    u64 given_ = 0;  // as last seen
};

}  // namespace

std::unique_ptr<Panel> make_answers_panel() {
    return std::make_unique<AnswersPanel>();
}

}  // namespace scarab::ui

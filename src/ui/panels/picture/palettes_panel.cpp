#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "debugger/video/register_fields.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui {

namespace {

constexpr int palette_lines = 4;
constexpr u32 colour_steps = 8;

// "#RRGGBB" gives the nearest that the console has.
Result<u16> typed_colour(const debugger::Session& session, std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('#')) {
        const auto colour = whole_number<u32>(text.substr(1), 16);
        if (!colour || text.size() != 7) {
            return Error{"a colour after # has six hex digits"};
        }
        return nearest_cram_word(*colour);
    }
    const auto value = session.evaluate(text);
    if (value && (*value < 0 || *value > 0xFFFF)) {
        return Error{"a colour is a word, such as $00E for red"};
    }
    return value ? Result<u16>{static_cast<u16>(*value)} : value.error();
}

class PalettesPanel : public VideoPanel {
public:
    PalettesPanel() : VideoPanel{1, 0} {}

    void draw(PanelContext& context, Box box) override {
        refresh(context);
        if (const auto index = std::exchange(context.desk.wanted_colour, std::nullopt)) {
            selected_ = std::clamp<int>(*index, 0, vdp::cram_words - 1);
        }
        follow_keys(context);
        draw_header(context, take_header(box));

        const float width = box.size.x - points(32);
        const float side = std::max(std::floor(width / colours_per_line), 2.0F);
        const float step_height = points(20);
        const float room = box.size.y - 3 * step_height - points(22);
        const float height =
            std::clamp(std::floor(room / palette_lines), std::min(points(12), side), side * 1.5F);
        const Box grid{{box.corner.x + points(24), box.corner.y + points(4)},
                       {side * colours_per_line, height * palette_lines}};
        draw_swatches(context, grid);
        for (int part = 0; part < 3; ++part) {
            draw_steps(context, part,
                       {{grid.corner.x, grid.at(0, 1).y + points(10) + part * step_height},
                        {grid.size.x, step_height}});
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    [[nodiscard]] u16 word() const { return state.cram[selected_]; }
    [[nodiscard]] std::string word_text() const { return fmt::format("${:04X}", word()); }

    void set_word(PanelContext& context, const Result<u16>& chosen) const {
        context.frontend.report(chosen ? video::set_colour(context.session, selected_, *chosen)
                                       : chosen.error());
    }

    void paste(PanelContext& context) const {
        const char* const text = ImGui::GetClipboardText();
        set_word(context, typed_colour(context.session, text != nullptr ? text : ""));
    }

    void follow_keys(PanelContext& context) {
        const Input& input = context.input;
        if (field_.has_keyboard()) {
            return;
        }
        const int next = selected_ + input.step(SDLK_LEFT, SDLK_RIGHT) +
                         input.step(SDLK_UP, SDLK_DOWN) * colours_per_line;
        selected_ = next >= 0 && next < static_cast<int>(vdp::cram_words) ? next : selected_;
        field_.set_text(word_text());
        if (input.pressed(SDLK_RETURN)) {
            field_.take_keyboard(true);
        } else if (input.ctrl() && input.pressed(SDLK_c)) {
            ImGui::SetClipboardText(word_text().c_str());
        } else if (input.ctrl() && input.pressed(SDLK_v)) {
            paste(context);
        }
    }

    void draw_header(PanelContext& context, Strip strip) {
        fill(strip.take_left(control_height()), paint_of(colour_of_cram(word())), points(4));
        if (field_.draw(context.input, "##colour", "", strip.take_left(points(72)))) {
            set_word(context, typed_colour(context.session, field_.text()));
        }
        if (draw_export_button(strip, "Save the palettes as an indexed PNG")) {
            ask_to_export(context.frontend, "palettes", video::palettes_picture(state));
        }
        paint_footnote(
            strip.rest(),
            fmt::format("Line {}, colour {} · {}", selected_ / colours_per_line,
                        selected_ % colours_per_line, video::colour_text(colour_of_cram(word()))));
    }

    static void paint_margin_letter(const Box& row, char letter) {
        paint_text(*ImGui::GetWindowDrawList(), {row.corner.x - points(11), row.at(0, 0.5F).y},
                   {0.5F, 0.5F}, colour::muted, {&letter, 1});
    }

    static void ring(const Box& box) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRect(box.corner, box.at(1, 1), colour::ink, 0, 0, points(4));
        list.AddRect(box.corner, box.at(1, 1), colour::text, 0, 0, points(2));
    }

    [[nodiscard]] std::string tip_of(int index) const {
        const u16 value = state.cram[index];
        const auto in = [&](Shade shade) {
            return video::colour_text(colour_of_cram(value, shade));
        };
        std::string tip =
            fmt::format("Line {}, colour {} at {}\n${:04X}, {}", index / colours_per_line,
                        index % colours_per_line, debugger::address_text({Space::Cram, index * 2U}),
                        value, in(Shade::Normal));
        if (state.registers.shadow_highlight()) {
            tip +=
                fmt::format("\nShadow {}, highlight {}", in(Shade::Shadow), in(Shade::Highlight));
            tip += index == 62   ? "\nIn a sprite it lights what is behind"
                   : index == 63 ? "\nIn a sprite it shades what is behind"
                                 : "";
        }
        return tip + (index == state.registers.backdrop() ? "\nThe backdrop"
                      : index % colours_per_line == 0     ? "\nClear in a tile"
                                                          : "");
    }

    void paint_swatch(const Box& box, int index) const {
        const u16 value = state.cram[index];
        fill(box, paint_of(colour_of_cram(value)));
        if (state.registers.shadow_highlight()) {
            const ImVec2 size{box.size.x / 2, std::floor(box.size.y / 3)};
            fill(anchored(box.at(0, 1), {0, 1}, size),
                 paint_of(colour_of_cram(value, Shade::Shadow)));
            fill(anchored(box.at(1, 1), {1, 1}, size),
                 paint_of(colour_of_cram(value, Shade::Highlight)));
        }
        if (index == state.registers.backdrop()) {
            ImGui::GetWindowDrawList()->AddCircleFilled(box.at(0.5F, 0.4F), points(4), colour::ink);
            ImGui::GetWindowDrawList()->AddCircleFilled(box.at(0.5F, 0.4F), points(2),
                                                        colour::text);
        }
    }

    void draw_swatches(PanelContext& context, const Box& grid) {
        const ImVec2 pitch{grid.size.x / colours_per_line, grid.size.y / palette_lines};
        const auto box_of = [&](int index) {
            const int line = index / colours_per_line;
            return Box{{grid.corner.x + index % colours_per_line * pitch.x,
                        grid.corner.y + line * pitch.y},
                       {pitch.x - 1, pitch.y - 1}};
        };
        fill({{grid.corner.x - 1, grid.corner.y - 1}, {grid.size.x + 1, grid.size.y + 1}},
             colour::raised);
        const bool hovered = pointer_in(grid);
        for (int index = 0; index < static_cast<int>(vdp::cram_words); ++index) {
            const Box box = box_of(index);
            paint_swatch(box, index);
            if (index % colours_per_line == 0) {
                paint_margin_letter(box, static_cast<char>('0' + index / colours_per_line));
            }
            if (hovered && pointer_in({box.corner, pitch})) {
                follow_pointer(context, index);
            }
        }
        ring(box_of(selected_));
    }

    void follow_pointer(PanelContext& context, int index) {
        show_tip(tip_of(index));
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            selected_ = index;
            ImGui::OpenPopup("menu");
        } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            if (std::exchange(selected_, index) == index && context.input.double_clicked) {
                field_.take_keyboard(true);
            }
        }
    }

    // The eight colours that one of red, green and blue can make of the selected one.
    void draw_steps(PanelContext& context, int part, const Box& row) {
        const int shift = 1 + 4 * part;
        const auto with_step = [&](u32 step) {
            return static_cast<u16>((word() & ~((colour_steps - 1) << shift)) | step << shift);
        };
        const auto box_of = [&](u32 step) {
            return Box{{row.corner.x + step * row.size.x / colour_steps, row.corner.y + points(2)},
                       {row.size.x / colour_steps - 1, row.size.y - points(4)}};
        };
        paint_margin_letter(row, "RGB"[part]);
        for (u32 step = 0; step < colour_steps; ++step) {
            fill(box_of(step), paint_of(colour_of_cram(with_step(step))));
        }
        ring(box_of(word() >> shift & (colour_steps - 1)));

        ImGui::SetCursorScreenPos(row.corner);
        ImGui::InvisibleButton(std::array{"red", "green", "blue"}[part], row.size);
        const float share = (ImGui::GetMousePos().x - row.corner.x) / row.size.x;
        const auto step = static_cast<u32>(std::clamp(share, 0.0F, 0.99F) * colour_steps);
        if (ImGui::IsItemActive() && with_step(step) != word()) {
            set_word(context, with_step(step));
        }
    }

    void draw_menu(PanelContext& context) {
        video_memory_menu_items(context, {Space::Cram, selected_ * 2U}, 2);
        if (ImGui::MenuItem("Make it the backdrop")) {
            context.frontend.report(video::set_vdp_register(context.session, 7, selected_));
        }
        if (ImGui::MenuItem("Copy", "Ctrl+C")) {
            ImGui::SetClipboardText(word_text().c_str());
        }
        if (ImGui::MenuItem("Paste", "Ctrl+V")) {
            paste(context);
        }
    }

    int selected_ = 1;
    TextField field_;
};

}  // namespace

std::unique_ptr<Panel> make_palettes_panel() {
    return std::make_unique<PalettesPanel>();
}

}  // namespace scarab::ui

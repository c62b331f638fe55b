#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debugger/scripting/drawing.hpp"
#include "debugger/video/layered_picture.hpp"
#include "debugger/video/screen.hpp"
#include "debugger/video/sprites.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/banner.hpp"
#include "ui/views/image_view.hpp"
#include "ui/views/transport.hpp"

namespace scarab::ui {

namespace {

class GamePanel : public Panel {
public:
    void draw(PanelContext& context, Box box) override {
        asks_on_click_ = context.desk.workspace() == Workspace::Picture;
        stopped_ = context.stopped;
        pointed_.clear();
        draw_scrub_bar(context.frontend, take_footer(box).rest());
        if (asks_on_click_) {
            draw_layer_switches(context.desk.marks, take_header(box));
        }
        const Picture* const picture = picture_to_show(context);
        if (picture == nullptr) {
            paint_hint(box, fmt::format("The game has not drawn a picture yet.\n{} runs it.",
                                        shortcut_name(Action::Continue)));
        } else {
            paint_game(context, *picture, box);
            paint_sprite_boxes(context, *picture);
            paint_hidden_layers(context.desk.marks.hidden,
                                picture != context.frontend.game->picture(), box);
        }
        const bool on_banner = draw_banner(context.frontend, box);
        if (pointer_in(box) && ImGui::IsWindowHovered() && !on_banner) {
            if (!asks_on_click_) {
                context.input.pointed_game_height = box.size.y;
            }
            if (picture != nullptr) {
                follow_pointer(context, *picture);
            }
        }
        paint_overlay(context.frontend, *ImGui::GetWindowDrawList(),
                      {box.corner.x + points(6), box.at(0, 1).y - points(6)});
        if (picture != nullptr && begin_menu(context.input, "menu")) {
            draw_menu(context, *picture);
            end_menu();
        }
    }

    [[nodiscard]] const char* note(bool focused) const override {
        if (!pointed_.empty()) {
            return pointed_.c_str();
        }
        if (asks_on_click_ && (stopped_ || !focused)) {
            return "Click a pixel: who drew it?";
        }
        return focused ? "The keys are the pad" : "Click to use the pad's keys";
    }

private:
    struct Pixel {
        int x = 0;
        int y = 0;
    };

    static void draw_layer_switches(PictureMarks& marks, Strip strip) {
        for (const video::Layer& layer : video::all_layers) {
            bool shown = !(marks.hidden.*layer.hidden);
            draw_switch(strip, layer.title, shown ? "Hide this layer" : "Show this layer", shown);
            marks.hidden.*layer.hidden = !shown;
        }
        draw_switch(strip, "Boxes", "Outline the sprites", marks.sprite_boxes);
    }

    const Picture* picture_to_show(const PanelContext& context) {
        const Picture* const whole = context.frontend.game->picture();
        const vdp::HiddenLayers hidden = context.desk.marks.hidden;
        if (whole == nullptr || !hidden.any()) {
            return whole;
        }
        const Picture& stripped = layered_.of(context.session, hidden);
        return stripped.pixels.empty() ? whole : &stripped;
    }

    void paint_game(PanelContext& context, const Picture& picture, const Box& box) {
        const VideoStandard standard = video_standard(context.session.player().region());
        const PictureOptions& options = context.frontend.settings.picture;
        const Box room = anchored(
            box.at(0.5F, 0.5F), {0.5F, 0.5F},
            {std::max(box.size.x - points(6), 1.0F), std::max(box.size.y - points(6), 1.0F)});
        PictureView& view = context.picture_view;
        view.draw_within(picture, standard, options, room.corner, room.size);
        view.cover(context.session.drawing().layer_for(picture));
        const ImVec2 first = view.place_of(0, 0);
        const ImVec2 end = view.place_of(picture.width, picture.height);
        screen_ = {first, {end.x - first.x, end.y - first.y}};
        scale_ = {screen_.size.x / picture.width, screen_.size.y / picture.height};
    }

    const video::SpriteList& sprites(const debugger::Session& session) {
        if (sprites_change_.take(session)) {
            sprites_ = video::sprites_of(video::state_behind_picture(session));
        }
        return sprites_;
    }

    // The VDP may have changed its width or its interlace since it drew most of the picture.
    [[nodiscard]] ImVec2 sprite_scale(const Picture& picture) const {
        return {screen_.size.x / sprites_.most_pixels,
                scale_.y * rows_per_line(picture) / sprites_.rows_in_line};
    }

    void paint_sprite_boxes(const PanelContext& context, const Picture& picture) {
        const PictureMarks& marks = context.desk.marks;
        if (!marks.sprite_boxes && !marks.sprite) {
            return;
        }
        const video::SpriteList& list = sprites(context.session);
        const ImVec2 scale = sprite_scale(picture);
        const auto place = [&](int x, int y) {
            return ImVec2{std::round(screen_.corner.x + x * scale.x),
                          std::round(screen_.corner.y + y * scale.y)};
        };
        ImDrawList& paint = *ImGui::GetWindowDrawList();
        const auto outline = [&](int number, ImU32 edge, float thickness) {
            const PixelArea& area = list.table[number].area;
            paint.AddRect(place(area.x, area.y), place(area.x + area.width, area.y + area.height),
                          edge, 0, 0, thickness);
        };
        paint.PushClipRect(screen_.corner, screen_.at(1, 1), true);
        if (marks.sprite_boxes) {
            for (const int number : list.order) {
                outline(number, colour::veil, 3);
            }
            for (const int number : list.order) {
                outline(number, list.table[number].rows_dropped != 0 ? colour::red : colour::green,
                        1);
            }
            for (int y = 0; y < std::ssize(list.loads); ++y) {
                if (list.loads[y].overflows) {
                    fill({place(0, y), {points(5), std::ceil(scale.y)}}, colour::red);
                }
            }
        }
        if (marks.sprite && *marks.sprite >= 0 && *marks.sprite < std::ssize(list.table)) {
            outline(*marks.sprite, colour::veil, points(4));
            outline(*marks.sprite, colour::gold, points(2));
        }
        paint.PopClipRect();
    }

    // The picture of a state that was just loaded cannot be drawn again.
    static void paint_hidden_layers(vdp::HiddenLayers hidden, bool in_effect, const Box& box) {
        if (!hidden.any()) {
            return;
        }
        std::string text;
        for (const video::Layer& layer : video::all_layers) {
            text +=
                hidden.*layer.hidden ? (text.empty() ? "" : ", ") + std::string{layer.title} : "";
        }
        const FontScope small{Font::Small};
        text = elided((in_effect ? "Hidden: " : "Hidden from the next frame: ") + text,
                      box.size.x - points(32));
        const Box card = anchored({box.at(1, 1).x - points(6), box.at(1, 1).y - points(6)}, {1, 1},
                                  {text_size(text).x + points(14), points(22)});
        ImDrawList& paint = *ImGui::GetWindowDrawList();
        paint_card(paint, card, 0.9F, colour::gold);
        paint_text(paint, card.at(0.5F, 0.5F), {0.5F, 0.5F}, colour::gold, text);
    }

    static void show_magnifier(const Picture& picture, Pixel centre, const std::string& text) {
        constexpr int reach = 6;
        const float side = points(8);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, points(6, 6));
        ImGui::BeginTooltip();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const auto box_of = [&](int x, int y) {
            return Box{{corner.x + (x - centre.x + reach) * side,
                        corner.y + (y - centre.y + reach) * side},
                       {side, side}};
        };
        for (int y = std::max(centre.y - reach, 0);
             y <= std::min(centre.y + reach, picture.height - 1); ++y) {
            for (int x = std::max(centre.x - reach, 0);
                 x <= std::min(centre.x + reach, picture.width - 1); ++x) {
                fill(box_of(x, y), paint_of(0xFF00'0000 | picture.pixels[y * picture.width + x]));
            }
        }
        const Box middle = box_of(centre.x, centre.y);
        ImGui::GetWindowDrawList()->AddRect(middle.at(-0.25F, -0.25F), middle.at(1.25F, 1.25F),
                                            colour::ink);
        ImGui::GetWindowDrawList()->AddRect(middle.at(-0.125F, -0.125F), middle.at(1.125F, 1.125F),
                                            colour::text);
        ImGui::Dummy({(2 * reach + 1) * side, (2 * reach + 1) * side});
        label(text, Font::Small);
        ImGui::EndTooltip();
        ImGui::PopStyleVar();
    }

    void follow_pointer(PanelContext& context, const Picture& picture) {
        std::optional<Pixel> pixel;
        if (pointer_in(screen_)) {
            const ImVec2 place = ImGui::GetMousePos();
            pixel = {std::min(static_cast<int>((place.x + 0.5F - screen_.corner.x) / scale_.x),
                              picture.width - 1),
                     std::min(static_cast<int>((place.y + 0.5F - screen_.corner.y) / scale_.y),
                              picture.height - 1)};
            pointed_ = fmt::format("{}, {}", pixel->x, pixel->y);
        }
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            chosen_ = pixel;
            ImGui::OpenPopup("menu");
        } else if (pixel && asks_on_click_) {
            show_magnifier(picture, *pixel, pointed_);
            if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
                context.frontend.ask_who_drew(pixel->x, pixel->y);
            }
        }
    }

    void draw_pixel_items(PanelContext& context, const Picture& picture, Pixel pixel) {
        label(fmt::format("Pixel {}, {}", pixel.x, pixel.y), Font::Small, colour::muted);
        if (ImGui::MenuItem("Who drew this?")) {
            context.frontend.ask_who_drew(pixel.x, pixel.y);
        }
        const video::SpriteList& list = sprites(context.session);
        const video::Sprite* const sprite =
            list.at(pixel.x * list.most_pixels / picture.width,
                    pixel.y * list.rows_in_line / rows_per_line(picture));
        if (ImGui::MenuItem("Show the sprite here", nullptr, false, sprite != nullptr) &&
            sprite != nullptr) {
            show_sprite(context.desk, sprite->number);
        }
        ImGui::Separator();
    }

    void draw_menu(PanelContext& context, const Picture& picture) {
        if (chosen_) {
            draw_pixel_items(context, picture, *chosen_);
        }
        PictureMarks& marks = context.desk.marks;
        for (const video::Layer& layer : video::all_layers) {
            marks.hidden.*layer.hidden ^=
                ImGui::MenuItem(layer.title, nullptr, !(marks.hidden.*layer.hidden));
        }
        ImGui::MenuItem("Boxes round the sprites", nullptr, &marks.sprite_boxes);
        ImGui::Separator();
        if (ImGui::MenuItem("Export as an indexed PNG…")) {
            const auto indexed =
                video::indexed_screen(picture, video::state_behind_picture(context.session));
            context.frontend.report(indexed);
            if (indexed) {
                ask_to_export(context.frontend, "game", *indexed);
            }
        }
    }

    bool asks_on_click_ = false;
    bool stopped_ = false;
    Box screen_;  // the picture without its border
    ImVec2 scale_;
    std::string pointed_;
    std::optional<Pixel> chosen_;  // for the menu
    video::LayeredPicture layered_;
    video::SpriteList sprites_;
    ConsoleChange sprites_change_;
};

}  // namespace

std::unique_ptr<Panel> make_game_panel() {
    return std::make_unique<GamePanel>();
}

}  // namespace scarab::ui

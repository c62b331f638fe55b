#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "debugger/video/tiles.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui {

namespace {

class TilesPanel : public VideoPanel {
public:
    TilesPanel() : VideoPanel{4, 1} {}

    void draw(PanelContext& context, Box box) override {
        draw_header(context, take_header(box));
        if (refresh(context)) {
            view_.show(video::tiles_picture(state, palette_, columns_));
            selected_ = std::min(selected_, last_tile());
            users_.clear();
        }
        if (const auto address = std::exchange(context.desk.wanted_tile, std::nullopt)) {
            select(static_cast<int>(*address % vdp::vram_size / video::tile_size(state.registers)));
        }
        follow_keys(context);
        if (selected_ >= 0) {
            box.size.y -= points(62);
            paint_selected({box.at(0, 1), {box.size.x, points(62)}});
        }
        const ImageView::Pointer pointer = view_.draw(context.input, box);
        if (has_grid_) {
            view_.paint_grid(tile_width, video::tile_height(state.registers));
        }
        if (selected_ >= 0) {
            view_.outline(area_of(selected_), colour::green);
        }
        if (pointer.hovered) {
            follow_pointer(context, pointer);
        }
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    static const char* title_of(video::TilePalette palette) {
        return std::array{"Palette 0", "Palette 1", "Palette 2", "Palette 3", "As used", "Greys"}
            [static_cast<unsigned>(palette)];
    }

    void draw_header(PanelContext& context, Strip strip) {
        if (begin_chooser(context.input, "palette", title_of(palette_),
                          strip.take_left(points(92)))) {
            draw_look_menu();
            end_menu();
        }
        if (draw_export_button(strip, "Save all tiles as an indexed PNG")) {
            ask_to_export(context.frontend, "tiles", view_.picture());
        }
        view_.draw_zoom_chooser(context.input, strip);
    }

    void draw_look_menu() {
        using enum video::TilePalette;
        int id = 0;
        for (const video::TilePalette palette : {AsUsed, Line0, Line1, Line2, Line3, Greys}) {
            if (menu_choice(id++, title_of(palette), palette == palette_)) {
                palette_ = palette;
                renew();
            }
        }
        ImGui::Separator();
        for (const int columns : {8, 16, 32, 64}) {
            if (menu_choice(id++, fmt::format("{} to a row", columns), columns == columns_)) {
                columns_ = columns;
                renew();
            }
        }
        ImGui::Separator();
        ImGui::MenuItem("A grid", nullptr, &has_grid_);
    }

    [[nodiscard]] int last_tile() const {
        return static_cast<int>(video::tile_count(state.registers)) - 1;
    }
    [[nodiscard]] u32 address_of(int tile) const {
        return video::tile_address(state.registers, tile);
    }

    [[nodiscard]] PixelArea area_of(int tile) const {
        const int height = video::tile_height(state.registers);
        return {tile % columns_ * tile_width, tile / columns_ * height, tile_width, height};
    }

    // Those of the selected tile and of the one under the pointer are kept until the state changes.
    const video::TileUsers& users_of(int tile) {
        std::erase_if(users_, [&](const auto& kept) {
            return kept.first != tile && kept.first != selected_;
        });
        const auto [place, is_new] = users_.try_emplace(tile);
        if (is_new) {
            place->second = video::users_of(state, tile);
        }
        return place->second;
    }

    void select(int tile) {
        selected_ = std::clamp(tile, 0, last_tile());
        view_.reveal(area_of(selected_));
    }

    void follow_keys(PanelContext& context) {
        const Input& input = context.input;
        const int moved = input.step(SDLK_LEFT, SDLK_RIGHT) + input.rows_moved(16) * columns_ +
                          input.step(SDLK_HOME, SDLK_END) * last_tile();
        if (moved != 0) {
            select(selected_ < 0 ? 0 : selected_ + moved);
        } else if (selected_ >= 0 && input.pressed(SDLK_RETURN)) {
            show_user(context.desk);
        }
    }

    void show_user(Desk& desk) {
        const video::TileUsers& users = users_of(selected_);
        if (!users.sprites.empty()) {
            show_sprite(desk, users.sprites.front());
        } else if (!users.cells.empty()) {
            show_cell(desk, users.cells.front().address);
        }
    }

    [[nodiscard]] std::string tile_text(int tile) const {
        return fmt::format("Tile ${:03X} at {}", tile, vram_address_text(address_of(tile)));
    }

    void paint_selected(const Box& band) {
        const PixelArea area = area_of(selected_);
        const float side = std::floor(points(48) / area.height);
        Strip strip{{{band.corner.x + points(8), band.corner.y + points(6)},
                     {band.size.x - points(16), side * area.height}}};
        const Box large = strip.take_left(side * area.width);
        fill(large, colour::panel);
        view_.paint_part(area, large);
        static_cast<void>(strip.take_left(points(2)));
        const Box line{strip.rest().corner, {strip.rest().size.x, large.size.y / 2}};
        paint_footnote(line, tile_text(selected_), colour::text);
        paint_footnote({line.at(0, 1), line.size}, "Used by " + users_of(selected_).text());
    }

    void follow_pointer(PanelContext& context, const ImageView::Pointer& pointer) {
        const int tile =
            pointer.y / video::tile_height(state.registers) * columns_ + pointer.x / tile_width;
        view_.outline(area_of(tile), colour::text);
        show_tip(fmt::format("{}\nUsed by {}", tile_text(tile), users_of(tile).text()));
        if (pointer.clicked || pointer.right_clicked || pointer.double_clicked) {
            selected_ = tile;
        }
        if (pointer.double_clicked) {
            show_user(context.desk);
        } else if (pointer.right_clicked) {
            ImGui::OpenPopup("menu");
        }
    }

    void draw_menu(PanelContext& context) {
        video_memory_menu_items(context, {Space::Vram, address_of(selected_)},
                                video::tile_size(state.registers));
        const video::TileUsers& users = users_of(selected_);
        if (ImGui::MenuItem("Show a cell that uses it", nullptr, false, !users.cells.empty())) {
            show_cell(context.desk, users.cells.front().address);
        }
        if (ImGui::MenuItem("Show a sprite that uses it", nullptr, false, !users.sprites.empty())) {
            show_sprite(context.desk, users.sprites.front());
        }
    }

    video::TilePalette palette_ = video::TilePalette::AsUsed;
    int columns_ = 16;
    bool has_grid_ = false;
    int selected_ = -1;
    ImageView view_{ImageView::Fit::Width};
    std::map<int, video::TileUsers> users_;
};

}  // namespace

std::unique_ptr<Panel> make_tiles_panel() {
    return std::make_unique<TilesPanel>();
}

}  // namespace scarab::ui

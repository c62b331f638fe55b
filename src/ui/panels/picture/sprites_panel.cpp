#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "debugger/video/sprites.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui {

namespace {

class SpritesPanel : public VideoPanel {
public:
    SpritesPanel() : VideoPanel{4, 3} {}

    void update(PanelContext& context) override {
        if (!std::exchange(was_drawn_, false)) {
            mark(context.desk, std::nullopt);
        }
    }

    void draw(PanelContext& context, Box box) override {
        was_drawn_ = true;
        const auto wanted = std::exchange(context.desk.wanted_sprite, std::nullopt);
        if (refresh(context)) {
            list_ = video::sprites_of(state);
            sheet_.show(video::sprite_sheet(state, list_));
        }
        selected_ = wanted ? wanted : selected_;
        if (selected_ && (*selected_ < 0 || *selected_ >= std::ssize(list_.table))) {
            selected_.reset();
        }
        shows_all_ |= wanted && selected_ && !list_.table[*selected_].linked;
        draw_header(context, take_header(box));

        Strip columns{box};
        if (box.size.x > points(440)) {
            draw_loads(columns.take_right(points(56)));
        }
        if (box.size.x > points(540)) {
            paint_preview(columns.take_right(points(box.size.x > points(700) ? 140 : 72)));
        }
        const std::optional<int> pointed = draw_list(context, columns.rest(), wanted.has_value());
        mark(context.desk, pointed ? pointed : selected_);
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    // Another panel's mark stays until this one's changes.
    void mark(Desk& desk, std::optional<int> number) {
        if (std::exchange(marked_, number) != number) {
            desk.marks.sprite = number;
        }
    }

    void draw_header(PanelContext& context, Strip strip) {
        draw_switch(strip, "Boxes", "Outline the sprites over the game",
                    context.desk.marks.sprite_boxes);
        draw_switch(strip, "Unlinked", "List the rest of the table too", shows_all_);
        if (draw_export_button(strip, "Save the whole table as an indexed PNG")) {
            ask_to_export(context.frontend, "sprites", sheet_.picture());
        }
        const int overflows = list_.overflowing_rows();
        std::string remark = fmt::format("{} of {}{}", list_.order.size(), list_.table.size(),
                                         list_.loops ? " · the links loop" : "");
        if (overflows != 0) {
            remark += fmt::format(" · overflow on {} line{}", overflows, overflows == 1 ? "" : "s");
        }
        paint_remark(strip, remark, overflows != 0 || list_.loops ? colour::red : colour::muted);
    }

    // Gives the sprite under the pointer.
    std::optional<int> draw_list(PanelContext& context, Box box, bool reveals) {
        const float height = cell_size().y;
        Pen heading{{box.corner, {box.size.x, height}}};
        heading.write("    #    X    Y   Size  Tile Pal  PXY", colour::faint);
        box = {{box.corner.x, box.corner.y + height}, {box.size.x, box.size.y - height}};

        const std::vector<int> numbers = list_.listed(shows_all_);
        const auto place = std::ranges::find(numbers, selected_.value_or(-1));
        rows_.selected = place != numbers.end() ? place - numbers.begin() : -1;
        if (reveals && rows_.selected >= 0) {
            rows_.reveal(rows_.selected);
        }
        rows_.follow_keys(context.input, std::ssize(numbers));
        std::optional<int> pointed;
        const std::vector<Row> rows = rows_.lay_out(context.input, box, std::ssize(numbers));
        for (const Row& row : rows) {
            paint_row(row, list_.table[numbers[row.index]]);
            pointed = row.hovered ? numbers[row.index] : pointed;
            if (row.right_clicked) {
                ImGui::OpenPopup("menu");
            }
        }
        // Together, since each change of texture is a draw call.
        for (const Row& row : rows) {
            paint_small(list_.table[numbers[row.index]], Pen{row.box}.cells(0, 2));
        }
        if (rows_.selected >= 0) {
            selected_ = numbers[rows_.selected];
            if (context.input.pressed(SDLK_RETURN) || (pointed && context.input.double_clicked)) {
                show_tile(context.desk, video::tile_address(state.registers,
                                                            list_.table[*selected_].name.tile()));
            }
        }
        return pointed;
    }

    // In the shape that it has on the screen.
    void paint_at(const video::Sprite& sprite, ImVec2 centre, float zoom) const {
        const ImVec2 size{sprite.area.width * zoom, sprite.area.height * zoom / list_.rows_in_line};
        sheet_.paint_part(
            video::place_on_sheet(list_, sprite),
            {{std::round(centre.x - size.x / 2), std::round(centre.y - size.y / 2)}, size});
    }

    void paint_small(const video::Sprite& sprite, const Box& room) const {
        paint_at(sprite, room.at(0.5F, 0.5F),
                 points(16) / (8 * std::max({sprite.columns, sprite.rows, 2})));
    }

    void paint_row(const Row& row, const video::Sprite& sprite) const {
        Pen pen{row.box};
        const bool is_seen = sprite.linked && sprite.on_screen;
        pen.write(fmt::format("{:5}", sprite.number), colour::muted);
        pen.write(
            fmt::format("{:5}{:5}  {:2}×{:<2}  ${:03X}  {}   {}  ", sprite.area.x, sprite.area.y,
                        sprite.area.width, sprite.area.height, sprite.name.tile(),
                        sprite.name.line(), video::attribute_letters(sprite.name)),
            is_seen ? colour::text : colour::faint);
        const std::string remark = video::remark_on(sprite);
        pen.write(remark, sprite.linked && (sprite.stale || (is_seen && sprite.rows_dropped != 0))
                              ? colour::red
                              : colour::muted);
        if (row.hovered) {
            show_tip(fmt::format(
                "Sprite {} at {}, {}\nFrom {}{}{}", sprite.number,
                vram_address_text(sprite.address),
                sprite.link == 0 ? "the last" : fmt::format("linked to {}", sprite.link),
                tile_name_text(sprite.name), remark.empty() ? "" : "\nIt is ", remark));
        }
    }

    void paint_preview(const Box& room) const {
        if (!selected_) {
            return;
        }
        const float zoom =
            std::max(std::floor((std::min(room.size.x, room.size.y) - points(8)) / 32), 1.0F);
        const Box card{room.corner, {32 * zoom + points(6), 32 * zoom + points(6)}};
        fill(card, colour::raised, points(4));
        paint_at(list_.table[*selected_], card.at(0.5F, 0.5F), zoom);
    }

    // The screen's lines from top to bottom, each as long as the nearer of its two limits is spent.
    void draw_loads(const Box& room) const {
        const float heading = cell_size().y;
        paint_text(*ImGui::GetWindowDrawList(), {room.corner.x, room.corner.y + points(1)}, {},
                   colour::faint, "Lines");
        const Box chart{
            {room.corner.x, room.corner.y + heading},
            {room.size.x - points(8), std::max(room.size.y - heading - points(8), 1.0F)}};
        const float limit = std::floor(chart.size.x * 0.8F);
        const auto count = static_cast<int>(list_.loads.size());
        const float pitch = chart.size.y / count;
        fill({chart.corner, {limit, chart.size.y}}, colour::panel);
        for (int first = 0, end = 1; first < count; first = end++) {
            const video::SpriteLoad& load = list_.loads[first];
            while (end < count && list_.loads[end] == load) {
                ++end;
            }
            const float share = std::max(static_cast<float>(load.sprites) / list_.most_sprites,
                                         static_cast<float>(load.pixels) / list_.most_pixels);
            fill({{chart.corner.x, chart.corner.y + first * pitch},
                  {std::min(share * limit, chart.size.x), std::max((end - first) * pitch, 1.0F)}},
                 load.overflows ? colour::red
                 : load.masked  ? colour::violet
                                : colour::green);
        }
        fill({{chart.corner.x + limit, chart.corner.y}, {1, chart.size.y}}, colour::line);
        if (pointer_in(chart)) {
            const int y = std::min(
                static_cast<int>((ImGui::GetMousePos().y - chart.corner.y) / pitch), count - 1);
            show_tip(fmt::format("Line {}: {}{}", y, list_.text_of(list_.loads[y]),
                                 list_.loads[y].masked ? "\nA mask hides some" : ""));
        }
    }

    void draw_menu(PanelContext& context) {
        if (!selected_) {
            ImGui::CloseCurrentPopup();
            return;
        }
        const video::Sprite& sprite = list_.table[*selected_];
        const Location entry{Space::Vram, sprite.address};
        video_memory_menu_items(context, entry, 8);
        tile_name_menu_items(context.desk, state, sprite.name);
        if (ImGui::MenuItem("Export this sprite…")) {
            ask_to_export(context.frontend, fmt::format("sprite-{}", sprite.number),
                          video::sprite_picture(state, sprite));
        }
    }

    video::SpriteList list_;
    ImageView sheet_;
    RowList rows_;
    std::optional<int> selected_;
    std::optional<int> marked_;
    bool shows_all_ = false;
    bool was_drawn_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_sprites_panel() {
    return std::make_unique<SpritesPanel>();
}

}  // namespace scarab::ui

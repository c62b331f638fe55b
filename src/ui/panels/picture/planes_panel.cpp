#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "debugger/video/scrolling.hpp"
#include "ui/panels/picture/video_panel.hpp"
#include "ui/panels/registry.hpp"
#include "ui/views/image_view.hpp"

namespace scarab::ui {

namespace {

class PlanesPanel : public VideoPanel {
public:
    PlanesPanel() : VideoPanel{2, 0} {}

    void draw(PanelContext& context, Box box) override {
        draw_header(context, take_header(box));
        take_wanted_cell(context);
        if (refresh(context)) {
            look(context);
        }
        const Box foot = take_footer(box).rest();
        follow_keys(context);
        const ImageView::Pointer pointer = view_.draw(context.input, box);
        paint_marks();
        if (pointer.hovered) {
            follow_pointer(context, pointer);
        }
        paint_footnote(foot, selected_ ? cell_text(selected_cell()) : summary_,
                       selected_ ? colour::text : colour::muted);
        if (begin_menu(context.input, "menu")) {
            draw_menu(context);
            end_menu();
        }
    }

private:
    struct Place {
        int column = 0;
        int row = 0;
    };

    void draw_header(PanelContext& context, Strip strip) {
        for (const video::Plane plane : video::all_planes) {
            bool chosen = plane == plane_;
            if (draw_switch(strip, video::plane_title(plane), "", chosen)) {
                plane_ = plane;
                selected_.reset();
                renew();
            }
        }
        if (draw_export_button(strip, "Save the whole plane as an indexed PNG")) {
            ask_to_export(context.frontend,
                          plane_ == video::Plane::Window
                              ? "window"
                              : fmt::format("plane-{}", video::plane_word(plane_)),
                          video::plane_picture(state, plane_));
        }
        view_.draw_zoom_chooser(context.input, strip);
        if (strip.rest().size.x >= points(66) &&
            begin_chooser(context.input, "marks", "Show", strip.take_right(points(66)))) {
            ImGui::MenuItem("The visible area", nullptr, &outlines_);
            ImGui::MenuItem("A grid", nullptr, &has_grid_);
            if (ImGui::MenuItem("Cells without priority in shadow", nullptr, &shades_low_)) {
                renew();
            }
            end_menu();
        }
    }

    void take_wanted_cell(PanelContext& context) {
        const auto address = std::exchange(context.desk.wanted_cell, std::nullopt);
        if (!address) {
            return;
        }
        const video::State now = video::state_of(context.session.inspector());
        if (const auto cell = video::cell_holding(now, *address)) {
            plane_ = cell->plane;
            shape_ = video::shape_of(now.registers, plane_);
            select({cell->column, cell->row});
            renew();
        } else {
            context.frontend.notices.tell("debugger",
                                          vram_address_text(*address) + " is in no plane now");
        }
    }

    void look(const PanelContext& context) {
        shape_ = video::shape_of(state.registers, plane_);
        if (selected_ && (selected_->column >= shape_.columns || selected_->row >= shape_.rows)) {
            selected_.reset();
        }
        view_.show(video::plane_picture(state, plane_, shades_low_));

        // A replay for each frame would slow the game down.
        const std::pair frame{context.session.player().frames_played(),
                              context.session.past_revision()};
        if (context.stopped && std::exchange(raster_frame_, frame) != frame) {
            context.session.glance(
                [&](debugger::Past& past) { raster_ = video::raster_scrolling(past); });
        }
        const bool as_drawn = context.stopped && raster_;
        const video::Scrolling scrolling = as_drawn ? *raster_ : video::scrolling_of(state);
        visible_ = video::visible_area(scrolling, state.registers, plane_);
        summary_ = fmt::format(
            "{} · {} × {} cells · {}{}", vram_address_text(shape_.table % vdp::vram_size),
            shape_.columns, shape_.rows, video::scrolling_text(scrolling, state.registers, plane_),
            as_drawn ? " · as the last frame was drawn" : "");
    }

    [[nodiscard]] PixelArea area_of(Place place) const {
        return {place.column * tile_width, place.row * shape_.cell_height, tile_width,
                shape_.cell_height};
    }

    [[nodiscard]] video::Cell selected_cell() const {
        return video::cell_at(state, plane_, selected_->column, selected_->row);
    }

    void select(Place place) {
        selected_ = {std::clamp(place.column, 0, shape_.columns - 1),
                     std::clamp(place.row, 0, shape_.rows - 1)};
        view_.reveal(area_of(*selected_));
    }

    void show_selected_tile(Desk& desk) const {
        show_tile(desk, video::tile_address(state.registers, selected_cell().name.tile()));
    }

    void follow_keys(PanelContext& context) {
        const int across = context.input.step(SDLK_LEFT, SDLK_RIGHT);
        const int down = context.input.rows_moved(8);
        if (across != 0 || down != 0) {
            select(selected_ ? Place{selected_->column + across, selected_->row + down} : Place{});
        } else if (selected_ && context.input.pressed(SDLK_RETURN)) {
            show_selected_tile(context.desk);
        }
    }

    void paint_marks() const {
        if (has_grid_) {
            view_.paint_grid(tile_width, shape_.cell_height);
        }
        if (outlines_ && !visible_.edges.empty()) {
            for (const PixelArea& area : visible_.unseen) {
                view_.tint(area, faded(colour::ink, 0.4F));
            }
            for (const PixelArea& edge : visible_.edges) {
                view_.tint(edge, colour::gold);
            }
        }
        if (selected_) {
            view_.outline(area_of(*selected_), colour::green);
        }
    }

    static std::string cell_text(const video::Cell& cell, const char* between = " · ") {
        return fmt::format("Cell {}, {} at {}{}${:04X}: {}", cell.column, cell.row,
                           vram_address_text(cell.address), between, cell.name.word,
                           tile_name_text(cell.name));
    }

    void follow_pointer(PanelContext& context, const ImageView::Pointer& pointer) {
        const Place place{pointer.x / tile_width, pointer.y / shape_.cell_height};
        const video::Cell cell = video::cell_at(state, plane_, place.column, place.row);
        view_.outline(area_of(place), colour::text);
        const bool may_be_dark = state.registers.shadow_highlight() && !cell.name.priority();
        show_tip(cell_text(cell, "\n") +
                 (may_be_dark ? "\nIn shadow, unless the other plane has priority there" : ""));
        if (pointer.clicked || pointer.right_clicked || pointer.double_clicked) {
            selected_ = place;
        }
        if (pointer.double_clicked) {
            show_selected_tile(context.desk);
        } else if (pointer.right_clicked) {
            ImGui::OpenPopup("menu");
        }
    }

    void draw_menu(PanelContext& context) {
        if (!selected_) {
            ImGui::CloseCurrentPopup();
            return;
        }
        const video::Cell cell = selected_cell();
        const Location where{Space::Vram, cell.address};
        video_memory_menu_items(context, where, 2);
        tile_name_menu_items(context.desk, state, cell.name);
        if (ImGui::MenuItem("Change…")) {
            context.frontend.ask(value_question(memory_expression(context.session, where, 2)));
        }
    }

    video::Plane plane_ = video::Plane::A;
    bool outlines_ = true;
    bool has_grid_ = false;
    bool shades_low_ = false;
    std::optional<Place> selected_;
    ImageView view_;
    video::PlaneShape shape_;
    video::VisibleArea visible_;
    std::string summary_;
    std::optional<video::Scrolling> raster_;
    std::optional<std::pair<s64, u64>> raster_frame_;
};

}  // namespace

std::unique_ptr<Panel> make_planes_panel() {
    return std::make_unique<PlanesPanel>();
}

}  // namespace scarab::ui

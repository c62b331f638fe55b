#include "ui/views/image_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "debugger/video/png_export.hpp"
#include "ui/frontend.hpp"
#include "ui/views/rows.hpp"

namespace scarab::ui {

namespace {

constexpr std::array<float, 10> image_zooms{0.25F, 0.5F, 1, 2, 3, 4, 6, 8, 12, 16};

std::string zoom_text(float zoom) {
    return fmt::format("{:.0f}%", zoom * 100);
}

class ClippedTo {
public:
    explicit ClippedTo(const Box& box) {
        ImGui::GetWindowDrawList()->PushClipRect(box.corner, box.at(1, 1), true);
    }
    ~ClippedTo() { ImGui::GetWindowDrawList()->PopClipRect(); }
    ClippedTo(const ClippedTo&) = delete;
    ClippedTo& operator=(const ClippedTo&) = delete;
};

// Along one axis: as it is if the stretch is in sight, or else with that in the middle.
float scroll_showing(float scroll, float shown, int start, int length) {
    const bool in_sight = start >= scroll && start + length <= scroll + shown;
    return in_sight ? scroll : start - std::max(shown - length, 0.0F) / 2;
}

}  // namespace

void ImageView::show(IndexedPicture picture) {
    if (picture == picture_) {
        return;
    }
    picture_ = std::move(picture);
    if (!picture_.pixels.empty()) {
        picture_.look_up(colours_);
        texture_.set(picture_.width, picture_.height, colours_);
    }
}

void ImageView::draw_zoom_chooser(Input& input, Strip& strip) {
    const float width = points(chosen_zoom_ ? 72 : 52);
    if (strip.rest().size.x < width ||
        !begin_chooser(input, "zoom", chosen_zoom_ ? zoom_text(*chosen_zoom_) : "Fit",
                       strip.take_right(width))) {
        return;
    }
    int id = 0;
    if (menu_choice(id++, "Fit", !chosen_zoom_, "0")) {
        chosen_zoom_.reset();
    }
    for (const float zoom : image_zooms) {
        if (menu_choice(id++, zoom_text(zoom), chosen_zoom_ == zoom)) {
            chosen_zoom_ = zoom;
        }
    }
    label("Ctrl+wheel, + and -", Font::Small, colour::muted);
    end_menu();
}

// In the picture's pixels.
ImVec2 ImageView::extent() const {
    return {room_.size.x / zoom_, room_.size.y / zoom_};
}

// A whole number keeps the pixels even.
float ImageView::fitting_zoom() const {
    const float across = room_.size.x / picture_.width;
    const float most =
        fit_ == Fit::Width ? across : std::min(across, room_.size.y / picture_.height);
    return most < 1 ? most : std::min(std::floor(most), image_zooms.back());
}

ImageView::Pointer ImageView::draw(const Input& input, const Box& box) {
    room_ = {{std::round(box.corner.x + points(6)), std::round(box.corner.y + points(2))},
             {std::max(box.size.x - points(16), 1.0F), std::max(box.size.y - points(8), 1.0F)}};
    if (picture_.pixels.empty()) {
        return {};
    }
    const float zoom = chosen_zoom_.value_or(fitting_zoom());
    if (zoom != zoom_ && chosen_zoom_) {
        scroll_.x += (extent().x - room_.size.x / zoom) / 2;
        scroll_.y += (extent().y - room_.size.y / zoom) / 2;
    }
    zoom_ = zoom;
    follow_keys_and_wheel(input);
    const bool clicked = follow_drag();
    settle();
    draw_scroll_bars(box);

    const Box whole = box_of({0, 0, picture_.width, picture_.height});
    {
        const ClippedTo clipped{room_};
        fill(whole, colour::panel);
        texture_.paint(whole.corner, whole.size);
    }
    if (!pointer_in(room_) || !pointer_in(whole) || dragged_) {
        return {};
    }
    const ImVec2 place = ImGui::GetMousePos();
    return {true,
            std::min(static_cast<int>((place.x - whole.corner.x) / zoom_), picture_.width - 1),
            std::min(static_cast<int>((place.y - whole.corner.y) / zoom_), picture_.height - 1),
            clicked,
            input.double_clicked && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
            ImGui::IsMouseClicked(ImGuiMouseButton_Right)};
}

// The pixel at `place` stays there.
void ImageView::zoom_about(ImVec2 place, int steps) {
    const auto next = steps > 0 ? std::ranges::upper_bound(image_zooms, zoom_)
                                : std::ranges::lower_bound(image_zooms, zoom_);
    if (steps == 0 || next == (steps > 0 ? image_zooms.end() : image_zooms.begin())) {
        return;
    }
    const float zoom = steps > 0 ? next[0] : next[-1];
    scroll_.x += (place.x - room_.corner.x) * (1 / zoom_ - 1 / zoom);
    scroll_.y += (place.y - room_.corner.y) * (1 / zoom_ - 1 / zoom);
    chosen_zoom_ = zoom_ = zoom;
}

void ImageView::follow_keys_and_wheel(const Input& input) {
    const ImGuiIO& io = ImGui::GetIO();
    if (!input.in_field) {
        zoom_about(room_.at(0.5F, 0.5F),
                   int{input.typed('+') || input.typed('=')} - int{input.typed('-')});
        if (input.typed('0')) {
            chosen_zoom_.reset();
        }
    }
    if (!pointer_in(room_)) {
        return;
    }
    const float notch = points(48) / zoom_;
    if (io.KeyCtrl) {
        zoom_about(io.MousePos, int{io.MouseWheel > 0} - int{io.MouseWheel < 0});
    } else {
        (io.KeyShift ? scroll_.x : scroll_.y) -= io.MouseWheel * notch;
        scroll_.x -= io.MouseWheelH * notch;
    }
}

// Returns whether it was clicked instead.
bool ImageView::follow_drag() {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetCursorScreenPos(room_.corner);
    const bool released = ImGui::InvisibleButton("image", room_.size);
    const bool clicked = released && !dragged_;
    dragged_ = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, points(4));
    if (dragged_) {
        scroll_ = {scroll_.x - io.MouseDelta.x / zoom_, scroll_.y - io.MouseDelta.y / zoom_};
    }
    return clicked;
}

void ImageView::settle() {
    if (const auto area = std::exchange(wanted_, std::nullopt)) {
        scroll_ = {scroll_showing(scroll_.x, extent().x, area->x, area->width),
                   scroll_showing(scroll_.y, extent().y, area->y, area->height)};
    }
    const ImVec2 hidden{picture_.width - extent().x, picture_.height - extent().y};
    scroll_.x = hidden.x < 0 ? hidden.x / 2 : std::clamp(scroll_.x, 0.0F, hidden.x);
    scroll_.y = hidden.y < 0 && fit_ == Fit::Whole
                    ? hidden.y / 2
                    : std::clamp(scroll_.y, 0.0F, std::max(hidden.y, 0.0F));
}

void ImageView::draw_scroll_bars(const Box& box) {
    if (const auto first = RowArea{box}.scroll_bar(std::llround(std::max(scroll_.y, 0.0F)),
                                                   std::llround(extent().y), picture_.height)) {
        scroll_.y = static_cast<float>(*first);
    }
    if (const float share = extent().x / picture_.width; share < 0.999F) {
        fill({{room_.at(scroll_.x / picture_.width, 0).x, room_.at(0, 1).y + points(2)},
              {room_.size.x * share, points(3)}},
             colour::line, points(2));
    }
}

Box ImageView::box_of(const PixelArea& area) const {
    return {{room_.corner.x - std::round(scroll_.x * zoom_) + area.x * zoom_,
             room_.corner.y - std::round(scroll_.y * zoom_) + area.y * zoom_},
            {area.width * zoom_, area.height * zoom_}};
}

void ImageView::paint_part(const PixelArea& area, const Box& box) const {
    const auto share = [&](int x, int y) {
        return ImVec2{static_cast<float>(x) / picture_.width,
                      static_cast<float>(y) / picture_.height};
    };
    texture_.paint(box.corner, box.size, share(area.x, area.y),
                   share(area.x + area.width, area.y + area.height));
}

void ImageView::outline(const PixelArea& area, ImU32 colour) const {
    const ClippedTo clipped{room_};
    const Box box = box_of(area);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 from{box.corner.x - points(1), box.corner.y - points(1)};
    const ImVec2 to{box.at(1, 1).x + points(1), box.at(1, 1).y + points(1)};
    list.AddRect(from, to, colour::ink, 0, 0, points(4));
    list.AddRect(from, to, colour, 0, 0, points(2));
}

void ImageView::tint(const PixelArea& area, ImU32 colour) const {
    const Box box = box_of(area);
    const ImVec2 from{std::max(box.corner.x, room_.corner.x),
                      std::max(box.corner.y, room_.corner.y)};
    const ImVec2 to{std::min(box.corner.x + std::max(box.size.x, 1.0F), room_.at(1, 1).x),
                    std::min(box.corner.y + std::max(box.size.y, 1.0F), room_.at(1, 1).y)};
    if (from.x < to.x && from.y < to.y) {
        ImGui::GetWindowDrawList()->AddRectFilled(from, to, colour);
    }
}

void ImageView::paint_grid(int cell_width, int cell_height) const {
    if (cell_width * zoom_ < 12) {
        return;
    }
    const ClippedTo clipped{room_};
    const ImU32 shade = faded(colour::muted, 0.25F);
    const auto first = [](float scroll, int cell) {
        return (std::max(static_cast<int>(scroll), 0) / cell + 1) * cell;
    };
    for (int x = first(scroll_.x, cell_width); x < picture_.width && x < scroll_.x + extent().x;
         x += cell_width) {
        const Box line = box_of({x, 0, 0, picture_.height});
        fill({line.corner, {1, line.size.y}}, shade);
    }
    for (int y = first(scroll_.y, cell_height); y < picture_.height && y < scroll_.y + extent().y;
         y += cell_height) {
        const Box line = box_of({0, y, picture_.width, 0});
        fill({line.corner, {line.size.x, 1}}, shade);
    }
}

void ask_to_export(Frontend& frontend, const std::string& name, IndexedPicture picture) {
    std::string subject = fmt::format("{} by {} pixels", picture.width, picture.height);
    frontend.ask(saving_question(
        "Export as an indexed PNG", std::move(subject), frontend.export_path("-" + name + ".png"),
        [picture = std::move(picture)](debugger::Session& session, const std::string& file) {
            return debugger::export_png(session, picture, file);
        }));
}

}  // namespace scarab::ui

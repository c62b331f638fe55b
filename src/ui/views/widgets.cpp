#include "ui/views/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace scarab::ui {

namespace {

void paint_icon(ImDrawList& list, Icon icon, const Box& box) {
    const float rounding = points(2);
    if (icon == Icon::Folder) {
        list.AddRectFilled(box.at(0, 0.05F), box.at(0.5F, 0.5F), colour::gold, rounding);
        list.AddRectFilled(box.at(0, 0.22F), box.at(1, 1), colour::gold, rounding);
    } else if (icon == Icon::File) {
        list.AddRectFilled(box.at(0.16F, 0), box.at(0.84F, 1), colour::muted, rounding);
    } else {
        list.AddRectFilled(box.at(0, 0.05F), box.at(1, 0.8F), colour::green, rounding);
        list.AddRectFilled(box.at(0.12F, 0.8F), box.at(0.88F, 1), colour::green);
        list.AddRectFilled(box.at(0.2F, 0.22F), box.at(0.8F, 0.58F), colour::deep_green);
    }
}

}  // namespace

Box anchored(ImVec2 position, ImVec2 anchor, ImVec2 size) {
    return {
        {std::round(position.x - size.x * anchor.x), std::round(position.y - size.y * anchor.y)},
        size};
}

ImU32 faded(ImU32 colour, float opacity) {
    const auto alpha = static_cast<ImU32>(255 * std::clamp(opacity, 0.0F, 1.0F));
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

ImVec2 text_size(std::string_view text, float wrap_width) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, wrap_width);
}

std::string elided(std::string text, float width) {
    if (text_size(text).x <= width) {
        return text;
    }
    const float room = width - text_size("…").x;
    const char* end = text.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(room, 0.0F), 0, text.data(),
                                    text.data() + text.size(), &end);
    text.resize(end - text.data());
    return text + "…";
}

void paint_text(ImDrawList& list, ImVec2 position, ImVec2 anchor, ImU32 colour,
                std::string_view text, float wrap_width) {
    const Box box = anchored(position, anchor, text_size(text, wrap_width));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), box.corner, colour, text.data(),
                 text.data() + text.size(), wrap_width);
}

void paint_card(ImDrawList& list, const Box& box, float opacity, ImU32 edge) {
    list.AddRectFilled(box.corner, box.at(1, 1), faded(colour::panel, opacity * 0.94F), points(8));
    list.AddRect(box.corner, box.at(1, 1), faded(edge, opacity), points(8));
}

void label(std::string_view text, Font font, ImU32 colour) {
    const FontScope scope{font};
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopStyleColor();
}

bool primary_button(const char* text, ImVec2 size) {
    ImGui::PushStyleColor(ImGuiCol_Text, colour::ink);
    ImGui::PushStyleColor(ImGuiCol_Button, colour::green);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, faded(colour::green, 0.85F));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, faded(colour::green, 0.7F));
    const bool clicked = ImGui::Button(text, size);
    ImGui::PopStyleColor(4);
    return clicked;
}

float list_row_height() {
    return points(30);
}

bool list_row(int id, Icon icon, const std::string& name, const std::string& detail, bool selected,
              float width) {
    const Box row{ImGui::GetCursorScreenPos(), {width, list_row_height()}};
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{});
    ImGui::PushStyleColor(ImGuiCol_Button, selected ? colour::deep_green : IM_COL32_BLACK_TRANS);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, selected ? colour::deep_green : colour::raised);
    const bool clicked = ImGui::Button("##row", row.size);
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = row.at(0, 0.5F).y;
    const float name_start = row.corner.x + points(38);
    const float end = row.at(1, 0).x - points(10);
    paint_icon(list, icon,
               anchored({row.corner.x + points(10), middle}, {0, 0.5F}, points(18, 14)));
    // The name comes first, but leaves the detail some room.
    const float room = end - name_start - points(12);
    const std::string shown = elided(name, room - std::min(text_size(detail).x, points(70)));
    paint_text(list, {name_start, middle}, {0, 0.5F}, colour::text, shown);
    const float detail_room = room - text_size(shown).x;
    const FontScope small{Font::Small};
    paint_text(list, {end, middle}, {1, 0.5F}, selected ? colour::text : colour::muted,
               elided(detail, detail_room));
    return clicked;
}

int key_step(ImGuiKey back, ImGuiKey forward) {
    return int{imgui::key_pressed(forward)} - int{imgui::key_pressed(back)};
}

void begin_pane(const char* id, const Box& box, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(box.corner);
    ImGui::SetNextWindowSize(box.size);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
}

bool begin_dialog(const char* title, bool open, ImVec2 size, ImVec2 anchor) {
    if (open && !ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const Box room{points(10, 10), {display.x - points(20), display.y - points(20)}};
    const Box box = anchored(room.at(anchor.x, anchor.y), anchor,
                             {std::min(size.x, room.size.x), std::min(size.y, room.size.y)});
    ImGui::SetNextWindowPos(box.corner);
    ImGui::SetNextWindowSize(box.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, points(20, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, points(10));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    const bool shown =
        ImGui::BeginPopupModal(title, nullptr,
                               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);
    if (shown && !open) {
        end_dialog(false);
    } else if (shown) {
        label(title, Font::Heading);
    }
    return shown && open;
}

void end_dialog(bool still_open) {
    if (!still_open) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace scarab::ui

#include "ui/views/welcome.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ui/views/keys.hpp"

namespace scarab::ui {

namespace {

void paint_scarab(ImDrawList& list, const Box& box) {
    const float width = box.size.x;
    for (const float side : {-1.0F, 1.0F}) {
        const auto at = [&](float x, float y) { return box.at(0.5F + side * x, y); };
        const auto leg = [&](ImVec2 hip, ImVec2 knee, ImVec2 foot) {
            list.AddBezierQuadratic(hip, knee, foot, colour::gold, width * 0.04F);
        };
        leg(at(0.18F, 0.44F), at(0.46F, 0.3F), at(0.17F, 0.1F));
        leg(at(0.2F, 0.56F), at(0.44F, 0.5F), at(0.45F, 0.68F));
        leg(at(0.2F, 0.72F), at(0.42F, 0.76F), at(0.33F, 0.99F));
    }
    // The ball of the sun, the head, the thorax, and the wing cases parted by two cuts.
    list.AddCircleFilled(box.at(0.5F, 0.11F), width * 0.11F, colour::gold, 32);
    list.AddCircleFilled(box.at(0.5F, 0.36F), width * 0.11F, colour::green, 32);
    list.AddRectFilled(box.at(0.25F, 0.35F), box.at(0.75F, 0.97F), colour::green, width * 0.24F);
    list.AddLine(box.at(0.24F, 0.56F), box.at(0.76F, 0.56F), colour::ink, width * 0.03F);
    list.AddLine(box.at(0.5F, 0.56F), box.at(0.5F, 0.98F), colour::ink, width * 0.03F);
}

void draw_masthead(ImVec2 corner) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_scarab(list, {corner, points(72, 72)});
    const float x = corner.x + points(90);
    paint_text(list, {x, corner.y + points(52)}, {}, colour::muted,
               "A Sega Genesis and Mega Drive emulator");
    const FontScope title{Font::Title};
    paint_text(list, {x - points(2), corner.y + points(3)}, {}, colour::text, "Scarab");
}

void draw_games(Frontend& frontend, const Box& box) {
    ImGui::SetCursorScreenPos(box.corner);
    ImGui::BeginGroup();
    const bool has_sample = frontend.can(Action::PlaySample);
    const ImVec2 button{(box.size.x - ImGui::GetStyle().ItemSpacing.x) / 2, points(40)};
    if (primary_button(action_label(Action::Open), button)) {
        frontend.perform(Action::Open);
    }
    if (has_sample) {
        ImGui::SameLine();
        if (ImGui::Button(action_label(Action::PlaySample), button)) {
            frontend.perform(Action::PlaySample);
        }
    }
    label("or drop a ROM on this window", Font::Small, colour::muted);
    ImGui::Spacing();

    label("RECENT", Font::Small, colour::gold);
    const auto recent = frontend.settings.recent_roms;  // opening one reorders the list
    if (recent.empty()) {
        label("The games you open will be listed here.", Font::Small, colour::muted);
    }
    int id = 0;
    for (const std::filesystem::path& rom : recent) {
        const bool fits = ImGui::GetCursorScreenPos().y + list_row_height() <= box.at(0, 1).y;
        if (fits &&
            list_row(id++, Icon::Cartridge, printable(rom.stem().string()),
                     frontend.folders.abbreviate(rom.parent_path() / ""), false, box.size.x)) {
            frontend.open(rom);
        }
    }
    ImGui::EndGroup();
}

void draw_keys(const Bindings& bindings, const Box& box) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Box pad{box.corner, {box.size.x, box.size.x / pad_picture_shape}};
    paint_pad(list, bindings, 0, pad);
    const FontScope small{Font::Small};
    ImVec2 position = pad.at(0.5F, 1);
    for (const std::string& line : {std::string{"Play with these keys or a controller."},
                                    shortcut_name(Action::ShowKeys) + " shows more keys."}) {
        position.y += points(20);
        paint_text(list, position, {0.5F, 0.5F}, colour::muted, line);
    }
}

}  // namespace

void draw_welcome(Frontend& frontend, const Box& area) {
    begin_pane("welcome", area, ImGuiWindowFlags_None);
    const auto rows =
        static_cast<float>(std::max<std::size_t>(frontend.settings.recent_roms.size(), 5));
    const Box page =
        anchored(area.at(0.5F, 0.5F), {0.5F, 0.5F},
                 {std::min(points(820), area.size.x - points(40)),
                  std::min(points(220) + rows * list_row_height(), area.size.y - points(40))});
    draw_masthead(page.corner);
    const ImVec2 column{(page.size.x - points(32)) / 2, page.size.y - points(104)};
    draw_games(frontend, anchored(page.at(0, 1), {0, 1}, column));
    draw_keys(frontend.settings.bindings, anchored(page.at(1, 1), {1, 1}, column));
    ImGui::End();
}

}  // namespace scarab::ui

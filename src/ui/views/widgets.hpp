// The parts that the screens share. All text is drawn as it is: `%` and `##` mean nothing.
#pragma once

#include <string>
#include <string_view>

#include "ui/views/theme.hpp"

namespace scarab::ui {

struct Box {
    ImVec2 corner;
    ImVec2 size;

    // (0, 0) is the top left corner and (1, 1) the bottom right.
    [[nodiscard]] ImVec2 at(float x, float y) const {
        return {corner.x + size.x * x, corner.y + size.y * y};
    }
};

// The box of this size whose point `anchor`, as in `Box::at`, lies at `position`.
[[nodiscard]] Box anchored(ImVec2 position, ImVec2 anchor, ImVec2 size);
[[nodiscard]] ImU32 faded(ImU32 colour, float opacity);

// A `wrap_width` of 0 means one line.
[[nodiscard]] ImVec2 text_size(std::string_view text, float wrap_width = 0);
// Shortened with an ellipsis to fit.
[[nodiscard]] std::string elided(std::string text, float width);

// These paint without taking part in ImGui's layout.
void paint_text(ImDrawList& list, ImVec2 position, ImVec2 anchor, ImU32 colour,
                std::string_view text, float wrap_width = 0);
void paint_card(ImDrawList& list, const Box& box, float opacity = 1, ImU32 edge = colour::line);

// These are laid out by ImGui.
void label(std::string_view text, Font font = Font::Body, ImU32 colour = colour::text);
[[nodiscard]] bool primary_button(const char* text, ImVec2 size);

enum class Icon { Folder, Cartridge, File };

// A line of a list, with its detail at the right. True when clicked.
bool list_row(int id, Icon icon, const std::string& name, const std::string& detail, bool selected,
              float width);
[[nodiscard]] float list_row_height();

// -1, 0 or 1, by which of the keys was pressed in this frame.
[[nodiscard]] int key_step(ImGuiKey back, ImGuiKey forward);

// A window without decoration that fills the box. `ImGui::End` must follow.
void begin_pane(const char* id, const Box& box, ImGuiWindowFlags flags);
// A dialog at `anchor` in the window, for as long as `open`. If true, `end_dialog` must follow.
[[nodiscard]] bool begin_dialog(const char* title, bool open, ImVec2 size,
                                ImVec2 anchor = {0.5F, 0.5F});
void end_dialog(bool still_open);

}  // namespace scarab::ui

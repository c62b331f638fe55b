// The interface's colours, fonts and measures.
#pragma once

#include "ui/host/imgui.hpp"

namespace scarab::ui {

// A scarab's green and gold, on ink.
namespace colour {
inline constexpr ImU32 ink = IM_COL32(13, 17, 23, 255);
inline constexpr ImU32 panel = IM_COL32(22, 28, 37, 255);
inline constexpr ImU32 raised = IM_COL32(36, 45, 58, 255);
inline constexpr ImU32 line = IM_COL32(54, 66, 83, 255);
inline constexpr ImU32 text = IM_COL32(230, 236, 242, 255);
inline constexpr ImU32 muted = IM_COL32(143, 156, 173, 255);
inline constexpr ImU32 green = IM_COL32(52, 211, 176, 255);
inline constexpr ImU32 deep_green = IM_COL32(20, 88, 80, 255);
inline constexpr ImU32 gold = IM_COL32(238, 190, 84, 255);
inline constexpr ImU32 red = IM_COL32(255, 118, 108, 255);
inline constexpr ImU32 veil = IM_COL32(0, 0, 0, 150);  // over what is behind a dialog
// For code.
inline constexpr ImU32 faint = IM_COL32(96, 109, 127, 255);
inline constexpr ImU32 comment = IM_COL32(134, 160, 132, 255);
inline constexpr ImU32 blue = IM_COL32(121, 184, 255, 255);
inline constexpr ImU32 violet = IM_COL32(200, 164, 255, 255);
inline constexpr ImU32 orange = IM_COL32(255, 166, 104, 255);
}  // namespace colour

enum class Font { Body, Small, Heading, Title, Mono };

// In points.
inline constexpr float menu_bar_height = 30;

// Call between frames; it leaves the fonts to be uploaded. `scale` is the desktop's units to a
// point, `density` pixels to a unit.
void apply_theme(float scale, float density);

// Points in whole units of the desktop.
[[nodiscard]] float points(float count);
[[nodiscard]] ImVec2 points(float x, float y);

// `ImGui::PopFont` must follow.
void push_font(Font font);

class FontScope {
public:
    explicit FontScope(Font font) { push_font(font); }
    ~FontScope() { ImGui::PopFont(); }
    FontScope(const FontScope&) = delete;
    FontScope& operator=(const FontScope&) = delete;
};

}  // namespace scarab::ui

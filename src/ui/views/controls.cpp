#include "ui/views/controls.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text.hpp"

namespace scarab::ui {

namespace {

constexpr std::size_t longest_field = 4096;
// ImGui may miss a request for the keyboard in a window that is just appearing. It answers late,
// and a second answer would select the text anew.
constexpr int frames_per_request = 3;
constexpr int most_frames_waited = 3 * frames_per_request;

void paint_arrow(ImVec2 from, ImVec2 tip, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float scale = points(5) / std::hypot(tip.x - from.x, tip.y - from.y);
    const ImVec2 along{(tip.x - from.x) * scale, (tip.y - from.y) * scale};
    const ImVec2 neck{tip.x - along.x, tip.y - along.y};
    list.PathLineTo(from);
    list.PathLineTo(neck);
    list.PathStroke(colour, 0, points(2));
    list.AddTriangleFilled(tip, {neck.x - along.y * 0.8F, neck.y + along.x * 0.8F},
                           {neck.x + along.y * 0.8F, neck.y - along.x * 0.8F}, colour);
}

}  // namespace

float control_height() {
    return points(24);
}

bool TextField::draw(Input& input, const char* id, const char* hint, const Box& box) {
    const FontScope mono{Font::Mono};
    // A field that was out of sight has lost the keyboard.
    active_ &= std::exchange(drawn_in_, ImGui::GetFrameCount()) + 1 >= ImGui::GetFrameCount();
    if (!input.has_keys || active_) {
        frames_left_ = 0;
    } else if (frames_left_ > 0 && !ImGui::IsAnyMouseDown() &&
               frames_left_-- % frames_per_request == 0) {
        ImGui::SetKeyboardFocusHere();
    }
    std::array<char, longest_field> buffer{};
    text_.copy(buffer.data(), buffer.size() - 1);
    ImGui::SetCursorScreenPos(box.corner);
    ImGui::SetNextItemWidth(std::max(box.size.x, 1.0F));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                        {points(6), std::floor((box.size.y - ImGui::GetFontSize()) / 2)});
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, points(4));
    ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_Border, active_ ? colour::green : colour::line);
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, colour::faint);
    ImGui::PushStyleColor(imgui::keyboard_cursor_colour, IM_COL32_BLACK_TRANS);
    const bool entered = ImGui::InputTextWithHint(
        id, hint, buffer.data(), buffer.size(),
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
            ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory,
        [](ImGuiInputTextCallbackData* field) {
            static_cast<TextField*>(field->UserData)->correct(*field);
            return 0;
        },
        this);
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar(3);
    if (ImGui::IsItemActive() && !input.has_keys) {
        ImGui::SetWindowFocus(nullptr);  // the one public way to take the keyboard from a field
    }
    active_ = ImGui::IsItemActive();
    input.in_field |= active_;
    input.awaits_field |= !active_ && frames_left_ > 0;
    return entered;
}

void TextField::set_text(std::string text) {
    text_ = std::move(text);
    replaced_ = places_caret_ = active_;
}

void TextField::take_keyboard(bool select_all) {
    frames_left_ = most_frames_waited;
    places_caret_ = true;
    selects_all_ = select_all;
}

// While the field has the keyboard it keeps its own copy of the text, which only this can change.
void TextField::correct(ImGuiInputTextCallbackData& field) {
    if (std::exchange(replaced_, false)) {
        field.DeleteChars(0, field.BufTextLen);
        field.InsertChars(0, text_.c_str());
    }
    text_ = field.Buf;
    if (std::exchange(places_caret_, false)) {
        field.SelectionEnd = field.CursorPos = field.BufTextLen;
        field.SelectionStart = std::exchange(selects_all_, false) ? 0 : field.BufTextLen;
    }
}

Box Strip::take_left(float width) {
    const Box taken{box_.corner, {width, box_.size.y}};
    box_.corner.x += width + points(4);
    box_.size.x -= width + points(4);
    return taken;
}

Box Strip::take_right(float width) {
    const Box taken = anchored(box_.at(1, 0), {1, 0}, {width, box_.size.y});
    box_.size.x -= width + points(4);
    return taken;
}

void paint_glyph(Glyph glyph, ImVec2 centre, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) {
        return ImVec2{std::round(centre.x) + points(x), std::round(centre.y) + points(y)};
    };
    const auto stroke = [&](ImVec2 from, ImVec2 to) {
        list.PathLineTo(from);
        list.PathLineTo(to);
        list.PathStroke(colour, 0, points(2));
    };
    switch (glyph) {
        case Glyph::None: return;
        case Glyph::Play: return list.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), colour);
        case Glyph::Pause:
            list.AddRectFilled(at(-4, -5), at(-1, 5), colour);
            return list.AddRectFilled(at(2, -5), at(5, 5), colour);
        case Glyph::Over:
            list.AddBezierCubic(at(-6, 1), at(-5, -6), at(2, -7), at(4, -3), colour, points(2));
            paint_arrow(at(4, -3), at(7, 3), colour);
            break;
        case Glyph::Into: paint_arrow(at(0, -8), at(0, 2), colour); break;
        case Glyph::Out: paint_arrow(at(0, 1), at(0, -8), colour); break;
        case Glyph::Reverse: return list.AddTriangleFilled(at(4, -6), at(4, 6), at(-6, 0), colour);
        case Glyph::BackOver:
            list.AddBezierCubic(at(6, 1), at(5, -6), at(-2, -7), at(-4, -3), colour, points(2));
            paint_arrow(at(-4, -3), at(-7, 3), colour);
            break;
        case Glyph::BackInto: paint_arrow(at(6, -3), at(-6, -3), colour); break;
        case Glyph::BackOut: paint_arrow(at(2, 1), at(-6, -7), colour); break;
        case Glyph::ToEnd:
            list.AddTriangleFilled(at(-6, -5), at(2, 0), at(-6, 5), colour);
            return list.AddRectFilled(at(3, -5), at(5, 5), colour);
        case Glyph::Back: return paint_arrow(at(5, 0), at(-5, 0), colour);
        case Glyph::Forward: return paint_arrow(at(-5, 0), at(5, 0), colour);
        case Glyph::Plus: stroke(at(-5, 0), at(5, 0)); return stroke(at(0, -5), at(0, 5));
        case Glyph::Cross: stroke(at(-4, -4), at(4, 4)); return stroke(at(-4, 4), at(4, -4));
        case Glyph::Chevron: return list.AddTriangleFilled(at(-4, -2), at(4, -2), at(0, 3), colour);
    }
    list.AddCircleFilled(at(0, 5), points(2), colour);
}

float ButtonLook::width() const {
    const FontScope small{Font::Small};
    return text.empty() ? control_height()
                        : text_size(text).x + points(glyph == Glyph::None ? 16 : 33);
}

bool flat_button(const char* id, const ButtonLook& look, const Box& box) {
    const FontScope small{Font::Small};
    ImGui::SetCursorScreenPos(box.corner);
    const bool clicked = ImGui::InvisibleButton(id, {std::max(box.size.x, 1.0F), box.size.y});
    const bool hovered = ImGui::IsItemHovered();
    if (look.lit || (hovered && look.enabled)) {
        fill(box, look.lit || ImGui::IsItemActive() ? colour::deep_green : colour::raised,
             points(4));
    }
    const float opacity = look.enabled ? 1 : 0.35F;
    const ImVec2 start = box.at(0, 0.5F);
    paint_glyph(look.glyph,
                look.text.empty() ? box.at(0.5F, 0.5F) : ImVec2{start.x + points(13), start.y},
                faded(look.glyph_colour, opacity));
    paint_text(*ImGui::GetWindowDrawList(),
               {start.x + points(look.glyph == Glyph::None ? 8 : 25), start.y}, {0, 0.5F},
               faded(colour::text, opacity), look.text);
    if (hovered && !look.tip.empty() && !ImGui::IsItemActive()) {
        show_tip(look.tip);
    }
    return clicked && look.enabled;
}

bool begin_chooser(Input& input, const char* id, const std::string& choice, const Box& box) {
    {
        const FontScope small{Font::Small};
        fill(box, colour::raised, points(4));
        if (flat_button(id, {.text = elided(choice, box.size.x - points(28))}, box)) {
            ImGui::OpenPopup(id);
        }
        paint_glyph(Glyph::Chevron, {box.at(1, 0).x - points(12), box.at(0, 0.5F).y},
                    colour::muted);
    }
    const float foot = box.at(0, 1).y + points(2);
    const float room = ImGui::GetIO().DisplaySize.y - foot;
    const bool drops = room > box.corner.y;
    const float side = box.corner.x < ImGui::GetIO().DisplaySize.x / 2 ? 0 : 1;
    ImGui::SetNextWindowPos({box.at(side, 0).x, drops ? foot : box.corner.y - points(2)},
                            ImGuiCond_Always, {side, drops ? 0.0F : 1.0F});
    ImGui::SetNextWindowSizeConstraints({box.size.x, 0},
                                        {FLT_MAX, std::max(room, box.corner.y) - points(12)});
    return begin_menu(input, id);
}

bool begin_menu(Input& input, const char* id) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, points(12, 10));
    const bool open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (open) {
        push_font(Font::Small);
        input.in_menu = true;
    }
    return open;
}

void end_menu() {
    ImGui::PopFont();
    ImGui::EndPopup();
}

bool menu_choice(int id, const std::string& text, bool chosen, const std::string& detail) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const std::string shown = elided(text, points(420));
    const float needed =
        text_size(shown).x + (detail.empty() ? 0 : text_size(detail).x + points(24));
    const float width = std::max(needed, ImGui::GetContentRegionAvail().x);
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##choice", chosen, 0, {width, 0});
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, corner, {}, chosen ? colour::green : colour::text, shown);
    paint_text(list, {corner.x + width, corner.y}, {1, 0}, colour::muted, detail);
    return clicked;
}

bool pointer_in(const Box& box) {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
           ImGui::IsMouseHoveringRect(box.corner, box.at(1, 1));
}

void fill(const Box& box, ImU32 colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(box.corner, box.at(1, 1), colour, rounding);
}

void paint_progress(const Box& bar, double share) {
    const auto filled = static_cast<float>(std::clamp(share, 0.0, 1.0));
    fill(bar, colour::line, bar.size.y / 2);
    fill({bar.corner, {std::max(bar.size.x * filled, bar.size.y), bar.size.y}}, colour::violet,
         bar.size.y / 2);
}

void show_tip(std::string_view text) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, points(8, 6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, points(4));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(points(480));
    label(text, Font::Small);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void paint_hint(const Box& area, std::string_view text) {
    const FontScope small{Font::Small};
    const float width = std::min(area.size.x - points(32), points(460));
    std::vector<std::string> lines;
    for (LineReader paragraphs{text}; auto rest = paragraphs.next();) {
        lines.emplace_back(take_word(*rest));
        for (std::string word; !(word = take_word(*rest)).empty();) {
            if (text_size(lines.back() + " " + word).x <= width) {
                lines.back() += " " + word;
            } else {
                lines.push_back(word);
            }
        }
    }
    ImVec2 position = area.at(0.5F, 0.5F);
    position.y = std::max(area.corner.y, position.y - points(18) * lines.size() / 2);
    for (const std::string& line : lines) {
        paint_text(*ImGui::GetWindowDrawList(), position, {0.5F, 0}, colour::muted,
                   elided(line, width));
        position.y += points(18);
    }
}

}  // namespace scarab::ui

#include "ui/views/theme.hpp"

#include <fontconfig/fontconfig.h>

#include <array>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>

namespace scarab::ui {

namespace {

// Like ImGui's own style, these belong to the one context.
float current_scale = 1;
std::array<ImFont*, 5> fonts{};

// Latin, Greek, Cyrillic, punctuation.
constexpr std::array<ImWchar, 7> letters{0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x2026, 0};
constexpr std::array<ImWchar, 3> title_letters{'A', 'z', 0};

// Empty if the system has no TrueType font, the kind that ImGui is sure to read.
std::string find_font(const char* name) {
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const Pattern pattern{FcNameParse(reinterpret_cast<const FcChar8*>(name)), FcPatternDestroy};
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const Pattern match{FcFontMatch(nullptr, pattern.get(), &result), FcPatternDestroy};
    const auto property = [&](const char* key) -> std::string_view {
        FcChar8* value = nullptr;
        const bool found =
            match && FcPatternGetString(match.get(), key, 0, &value) == FcResultMatch;
        return found ? reinterpret_cast<const char*>(value) : "";
    };
    return std::string{property(FC_FONTFORMAT) == "TrueType" ? property(FC_FILE) : ""};
}

void load_fonts(float density) {
    static const std::string regular = find_font("DejaVu Sans,sans-serif:fontformat=TrueType");
    static const std::string bold = find_font("DejaVu Sans,sans-serif:bold:fontformat=TrueType");
    static const std::string mono = find_font("DejaVu Sans Mono,monospace:fontformat=TrueType");
    const auto add = [&](const std::string& file, float size, const ImWchar* ranges) {
        ImFontConfig config;
        config.SizePixels = points(size);
        config.GlyphRanges = ranges;
        config.OversampleH = 2;
        config.PixelSnapH = &file == &mono;  // every column starts on a whole pixel
        return imgui::add_font(file.empty() ? nullptr : file.c_str(), config, density);
    };
    ImGui::GetIO().Fonts->Clear();
    fonts = {add(regular, 16, letters.data()), add(regular, 14, letters.data()),
             add(bold, 19, letters.data()), add(bold, 44, title_letters.data()),
             add(mono, 14, letters.data())};
    imgui::draw_font_atlas();
}

void set_measures(ImGuiStyle& style) {
    style.WindowPadding = points(12, 10);
    style.FramePadding = points(10, 7);
    style.ItemSpacing = points(14, 10);
    style.ItemInnerSpacing = points(8, 6);
    style.DisplaySafeAreaPadding = {};
    style.ScrollbarSize = points(12);
    style.GrabMinSize = points(12);
    style.WindowBorderSize = 0;
    style.PopupRounding = style.ChildRounding = style.FrameRounding = points(6);
    style.GrabRounding = style.ScrollbarRounding = points(4);
}

void set_colours(ImGuiStyle& style) {
    const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
        }
    };
    paint(colour::text, {ImGuiCol_Text});
    paint(colour::muted,
          {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive, ImGuiCol_ScrollbarGrabHovered});
    paint(colour::ink, {ImGuiCol_WindowBg, ImGuiCol_FrameBg});
    paint(colour::panel, {ImGuiCol_PopupBg, ImGuiCol_MenuBarBg});
    paint(colour::raised,
          {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(colour::line,
          {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab});
    paint(colour::deep_green, {ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive,
                               ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab});
    paint(colour::green,
          {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, imgui::keyboard_cursor_colour});
    paint(IM_COL32_BLACK_TRANS, {ImGuiCol_ScrollbarBg});
    paint(colour::veil, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale, float density) {
    current_scale = scale;
    ImGuiStyle& style = ImGui::GetStyle();
    style = ImGuiStyle{};
    set_measures(style);
    set_colours(style);
    load_fonts(density);
}

float points(float count) {
    return std::round(count * current_scale);
}

ImVec2 points(float x, float y) {
    return {points(x), points(y)};
}

void push_font(Font font) {
    imgui::push_font(fonts[static_cast<std::size_t>(font)]);
}

}  // namespace scarab::ui

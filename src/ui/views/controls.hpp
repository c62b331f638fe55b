// The debugger's compact fields, buttons and menus. Only a `const char*` is ever an ImGui label.
#pragma once

#include <string>
#include <string_view>

#include "base/integers.hpp"
#include "ui/views/input.hpp"
#include "ui/views/widgets.hpp"

namespace scarab::ui {

[[nodiscard]] float control_height();

// One line of monospace text.
class TextField {
public:
    // Returns whether Enter was pressed, which also gives the keyboard up.
    bool draw(Input& input, const char* id, const char* hint, const Box& box);

    [[nodiscard]] const std::string& text() const { return text_; }
    void set_text(std::string text);
    // With the caret at the end, or with everything selected.
    void take_keyboard(bool select_all = false);
    // True also while it is about to.
    [[nodiscard]] bool has_keyboard() const { return active_ || frames_left_ > 0; }

private:
    void correct(ImGuiInputTextCallbackData& field);

    std::string text_;
    bool active_ = false;
    bool replaced_ = false;  // ImGui's own copy of the text is out of date
    bool places_caret_ = false;
    bool selects_all_ = false;
    int drawn_in_ = 0;     // ImGui's frame
    int frames_left_ = 0;  // to wait for the keyboard
};

// A row of controls, filled from both ends.
class Strip {
public:
    explicit Strip(const Box& box) : box_{box} {}

    [[nodiscard]] Box take_left(float width);
    [[nodiscard]] Box take_right(float width);
    [[nodiscard]] const Box& rest() const { return box_; }

private:
    Box box_;
};

enum class Glyph : u8 {
    None,
    Play,
    Pause,
    Over,
    Into,
    Out,
    Reverse,
    BackOver,
    BackInto,
    BackOut,
    ToEnd,
    Back,
    Forward,
    Plus,
    Cross,
    Chevron
};

void paint_glyph(Glyph glyph, ImVec2 centre, ImU32 colour);

struct ButtonLook {
    Glyph glyph = Glyph::None;
    std::string text{};
    std::string tip{};
    bool enabled = true;
    bool lit = false;
    ImU32 glyph_colour = colour::green;

    [[nodiscard]] float width() const;
};

[[nodiscard]] bool flat_button(const char* id, const ButtonLook& look, const Box& box);
// A button that drops the menu of this `id` down. If true, `end_menu` must follow.
[[nodiscard]] bool begin_chooser(Input& input, const char* id, const std::string& choice,
                                 const Box& box);
// After `ImGui::OpenPopup(id)`. If true, `end_menu` must follow.
[[nodiscard]] bool begin_menu(Input& input, const char* id);
void end_menu();
[[nodiscard]] bool menu_choice(int id, const std::string& text, bool chosen,
                               const std::string& detail = "");

[[nodiscard]] bool pointer_in(const Box& box);
void fill(const Box& box, ImU32 colour, float rounding = 0);
void paint_progress(const Box& bar, double share);
void show_tip(std::string_view text);
// What to do about an empty panel, in its middle.
void paint_hint(const Box& area, std::string_view text);

}  // namespace scarab::ui

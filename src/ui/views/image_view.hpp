// A picture in a panel, to zoom and move about in.
#pragma once

#include <optional>
#include <vector>

#include "formats/indexed_picture.hpp"
#include "ui/host/texture.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

class Frontend;

// The wheel scrolls, sideways with Shift, and a drag moves it. Ctrl and the wheel, + and - zoom,
// and 0 fits it again. A panel with two of them puts an ImGui ID round each.
class ImageView {
public:
    enum class Fit : u8 { Whole, Width };

    struct Pointer {
        bool hovered = false;  // on the pixel at x, y
        int x = 0;
        int y = 0;
        bool clicked = false;  // at the release of the left button, unless it dragged
        bool double_clicked = false;
        bool right_clicked = false;
    };

    explicit ImageView(Fit fit = Fit::Whole) : fit_{fit} {}

    // A picture that is the same as the last costs only the comparison. Keep each side to 8192.
    void show(IndexedPicture picture);
    [[nodiscard]] const IndexedPicture& picture() const { return picture_; }

    // Takes room at the right of the strip.
    void draw_zoom_chooser(Input& input, Strip& strip);
    Pointer draw(const Input& input, const Box& box);
    // Takes effect in the next `draw`.
    void reveal(const PixelArea& area) { wanted_ = area; }

    // After `draw`. These three paint only inside its box.
    void outline(const PixelArea& area, ImU32 colour) const;
    void tint(const PixelArea& area, ImU32 colour) const;
    // Left out where the cells are too small for it.
    void paint_grid(int cell_width, int cell_height) const;
    [[nodiscard]] Box box_of(const PixelArea& area) const;
    // Anywhere, and without `draw`.
    void paint_part(const PixelArea& area, const Box& box) const;

private:
    [[nodiscard]] float fitting_zoom() const;
    [[nodiscard]] ImVec2 extent() const;
    void zoom_about(ImVec2 place, int steps);
    void follow_keys_and_wheel(const Input& input);
    bool follow_drag();
    void settle();
    void draw_scroll_bars(const Box& box);

    Fit fit_;
    IndexedPicture picture_;
    std::vector<u32> colours_;
    Texture texture_;
    std::optional<float> chosen_zoom_;
    std::optional<PixelArea> wanted_;
    float zoom_ = 1;
    ImVec2 scroll_;  // in the picture's pixels; negative where it is centred
    Box room_;
    bool dragged_ = false;
};

// Asks where to save it as an indexed PNG. `name`, such as "plane-a", goes into the usual path.
void ask_to_export(Frontend& frontend, const std::string& name, IndexedPicture picture);

}  // namespace scarab::ui

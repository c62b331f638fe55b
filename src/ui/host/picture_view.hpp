// Shows the console's picture at any size, with crisp and even pixels.
#pragma once

#include "formats/picture_place.hpp"
#include "ui/host/imgui.hpp"
#include "ui/host/texture.hpp"
#include "ui/picture_look.hpp"

namespace scarab::ui {

// Needs the OpenGL context for as long as it lives.
class PictureView {
public:
    PictureView();
    ~PictureView();
    PictureView(const PictureView&) = delete;
    PictureView& operator=(const PictureView&) = delete;

    // Adds the picture to the current ImGui window, once in a frame.
    void draw(const Picture& picture, ImVec2 corner, ImVec2 size);
    // Likewise, dressed and sized as the options say, in the middle of the room. A view uses one of
    // the two.
    void draw_within(const Picture& picture, VideoStandard standard, const PictureOptions& options,
                     ImVec2 corner, ImVec2 room);

    // After `draw_within`: 0xAARRGGBB for each pixel of that picture, or nothing.
    void cover(std::span<const u32> layer);

    // Of what was last drawn.
    [[nodiscard]] ImVec2 corner() const { return corner_; }
    [[nodiscard]] ImVec2 size() const { return size_; }
    // Of a pixel's corner, after `draw_within`.
    [[nodiscard]] ImVec2 place_of(int x, int y) const;

private:
    void upload(const Picture& picture);
    void place(ImVec2 corner, ImVec2 size);
    void render() const;

    PictureLook look_;
    Texture cover_;
    PixelSize source_size_;
    PixelArea shown_area_;  // in the picture's coordinates
    unsigned texture_ = 0;
    unsigned program_ = 0;
    unsigned vertex_array_ = 0;
    int texture_width_ = 0;
    int texture_height_ = 0;
    ImVec2 corner_;
    ImVec2 size_;
};

}  // namespace scarab::ui

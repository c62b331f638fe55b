// A viewer's pixels on the graphics card.
#pragma once

#include <span>

#include "base/integers.hpp"
#include "ui/host/imgui.hpp"

namespace scarab::ui {

// Needs the OpenGL context from the first `set` for as long as it lives. It is drawn at the end of
// the frame, so one texture shows one image in a frame.
class Texture {
public:
    Texture() = default;
    ~Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    // 0xAARRGGBB, row by row.
    void set(int width, int height, std::span<const u32> pixels);
    // Adds a part of it, by default the whole, to the current ImGui window, with hard edges.
    void paint(ImVec2 corner, ImVec2 size, ImVec2 from = {0, 0}, ImVec2 to = {1, 1}) const;

private:
    unsigned name_ = 0;
    int width_ = 0;
    int height_ = 0;
};

}  // namespace scarab::ui

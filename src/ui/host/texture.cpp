#include "ui/host/texture.hpp"

#include <SDL_opengl.h>

#include <bit>
#include <cmath>
#include <cstdint>

namespace scarab::ui {

Texture::~Texture() {
    if (name_ != 0) {
        glDeleteTextures(1, &name_);
    }
}

void Texture::set(int width, int height, std::span<const u32> pixels) {
    if (name_ == 0) {
        glGenTextures(1, &name_);
    }
    glBindTexture(GL_TEXTURE_2D, name_);
    if (width != width_ || height != height_) {
        width_ = width;
        height_ = height;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_BGRA,
                     GL_UNSIGNED_INT_8_8_8_8_REV, nullptr);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                    pixels.data());
}

void Texture::paint(ImVec2 corner, ImVec2 size, ImVec2 from, ImVec2 to) const {
    if (name_ != 0) {
        imgui::show_texels_sharply(size.x >= std::abs(to.x - from.x) * width_);
        ImGui::GetWindowDrawList()->AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{name_}),
                                             corner, {corner.x + size.x, corner.y + size.y}, from,
                                             to);
        imgui::show_texels_sharply(false);
    }
}

}  // namespace scarab::ui

#include "ui/host/picture_view.hpp"

#include <SDL_opengl.h>

#include <cmath>

namespace scarab::ui {

namespace {

constexpr const char* vertex_shader = R"(#version 130
uniform vec2 texels;
out vec2 position;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = corner * texels;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
})";

// Sharp bilinear: only a pixel that lies across the edge between two texels is a blend of them, in
// the shares that it covers.
constexpr const char* fragment_shader = R"(#version 130
uniform sampler2D picture;
uniform vec2 texels;
uniform vec2 magnification;
in vec2 position;
out vec4 colour;
void main() {
    vec2 edge = floor(position + 0.5);
    vec2 source = edge + clamp((position - edge) * magnification, -0.5, 0.5);
    colour = vec4(texture(picture, source / texels).rgb, 1.0);
})";

void attach_shader(GLuint program, GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

PictureView::PictureView() : program_{glCreateProgram()} {
    attach_shader(program_, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program_, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program_);
    glGenVertexArrays(1, &vertex_array_);

    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

PictureView::~PictureView() {
    glDeleteTextures(1, &texture_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

void PictureView::upload(const Picture& picture) {
    glBindTexture(GL_TEXTURE_2D, texture_);
    if (picture.width != texture_width_ || picture.height != texture_height_) {
        texture_width_ = picture.width;
        texture_height_ = picture.height;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture.width, picture.height, 0, GL_BGRA,
                     GL_UNSIGNED_INT_8_8_8_8_REV, nullptr);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, picture.width, picture.height, GL_BGRA,
                    GL_UNSIGNED_INT_8_8_8_8_REV, picture.pixels.data());
}

void PictureView::draw(const Picture& picture, ImVec2 corner, ImVec2 size) {
    upload(picture);
    place(corner, size);
}

// Whole multiples are of the display's pixels, which may be finer than the desktop's units.
void PictureView::draw_within(const Picture& picture, VideoStandard standard,
                              const PictureOptions& options, ImVec2 corner, ImVec2 room) {
    if (look_.update(picture, standard, options)) {
        upload(look_.picture());
    }
    source_size_ = {picture.width, picture.height};
    shown_area_ = options.border ? area_with_border(picture, standard)
                                 : PixelArea{0, 0, picture.width, picture.height};
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    const PixelSize pixels =
        look_.size_in({static_cast<int>(room.x * density.x), static_cast<int>(room.y * density.y)});
    const ImVec2 size{pixels.width / density.x, pixels.height / density.y};
    place({std::round(corner.x + (room.x - size.x) / 2),
           std::round(corner.y + (room.y - size.y) / 2)},
          size);
}

ImVec2 PictureView::place_of(int x, int y) const {
    return {corner_.x + size_.x * (x - shown_area_.x) / shown_area_.width,
            corner_.y + size_.y * (y - shown_area_.y) / shown_area_.height};
}

void PictureView::cover(std::span<const u32> layer) {
    if (!layer.empty()) {
        const ImVec2 first = place_of(0, 0);
        const ImVec2 end = place_of(source_size_.width, source_size_.height);
        cover_.set(source_size_.width, source_size_.height, layer);
        cover_.paint(first, {end.x - first.x, end.y - first.y});
    }
}

void PictureView::place(ImVec2 corner, ImVec2 size) {
    corner_ = corner;
    size_ = size;
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddCallback(
        [](const ImDrawList*, const ImDrawCmd* command) {
            static_cast<const PictureView*>(command->UserCallbackData)->render();
        },
        this);
    list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(*-int-to-ptr)
}

void PictureView::render() const {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 density = io.DisplayFramebufferScale;
    const float width = std::round(size_.x * density.x);
    const float height = std::round(size_.y * density.y);
    const float bottom = io.DisplaySize.y - corner_.y - size_.y;
    glViewport(std::lround(corner_.x * density.x), std::lround(bottom * density.y),
               static_cast<GLsizei>(width), static_cast<GLsizei>(height));
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "texels"), texture_width_, texture_height_);
    glUniform2f(glGetUniformLocation(program_, "magnification"), width / texture_width_,
                height / texture_height_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

}  // namespace scarab::ui

// Dear ImGui, and every difference between versions 1.86 and 1.92 that Scarab meets.
#pragma once

#include <SDL_events.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <deque>

#if __has_include(<backends/imgui_impl_sdl.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#else
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#endif

namespace scarab::ui::imgui {

#if IMGUI_VERSION_NUM < 19200

// The atlas is drawn once, so on a dense display it is drawn larger and scaled back.
inline ImFont* add_font(const char* file, ImFontConfig config, float density) {
    config.SizePixels *= density;
    ImGuiIO& io = ImGui::GetIO();
    io.FontGlobalScale = 1 / density;
    return file != nullptr ? io.Fonts->AddFontFromFileTTF(file, config.SizePixels, &config)
                           : io.Fonts->AddFontDefault(&config);
}

inline void draw_font_atlas() {
    unsigned char* pixels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, nullptr, nullptr);
}

inline void upload_fonts() {
    ImGui_ImplOpenGL3_NewFrame();  // the first call makes a font texture of its own
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
}

inline void push_font(ImFont* font) {
    ImGui::PushFont(font);
}

#else

inline ImFont* add_font(const char* file, ImFontConfig config, float /*density*/) {
    ImGuiIO& io = ImGui::GetIO();
    return file != nullptr ? io.Fonts->AddFontFromFileTTF(file, config.SizePixels, &config)
                           : io.Fonts->AddFontDefault(&config);
}

inline void draw_font_atlas() {}
inline void upload_fonts() {}

inline void push_font(ImFont* font) {
    ImGui::PushFont(font, font->LegacySize);
}

#endif

#if IMGUI_VERSION_NUM < 18700

inline bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}

// The back end asks SDL where the pointer is now, which puts a late click in the wrong place.
struct Pointer {
    ImVec2 position{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> down{};

    // Returns whether a button has changed.
    bool follow(const SDL_Event& event) {
        const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
        if (event.type == SDL_MOUSEMOTION) {
            position = ImVec2(event.motion.x, event.motion.y);
        } else if (is_button && event.button.button <= SDL_BUTTON_RIGHT) {
            position = ImVec2(event.button.x, event.button.y);
            const Uint8 button = event.button.button;
            down[button == SDL_BUTTON_LEFT    ? 0
                 : button == SDL_BUTTON_RIGHT ? 1
                                              : 2] = event.type == SDL_MOUSEBUTTONDOWN;
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
                   !down[0]) {
            position = Pointer{}.position;
        }
        return is_button;
    }
};

inline Pointer pointer;  // like ImGui's own input, it belongs to the one context

inline void begin_platform_frame() {
    ImGui_ImplSDL2_NewFrame();
    ImGui::GetIO().MousePos = pointer.position;
    std::ranges::copy(pointer.down, ImGui::GetIO().MouseDown);
}

// This version sees only which keys and buttons are down at the start of a frame, so a frame takes
// one press or release, and the rest wait. Letters need not wait, since they also come as text.
inline void feed_events(std::deque<SDL_Event>& events) {
    for (bool took_key = false; !events.empty(); events.pop_front()) {
        const SDL_Event& event = events.front();
        const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        if (is_key && took_key) {
            return;
        }
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (pointer.follow(event)) {
            events.pop_front();
            return;
        }
        if (is_key) {
            ImGuiIO& io = ImGui::GetIO();
            io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
            io.KeyAlt = (event.key.keysym.mod & KMOD_ALT) != 0;
            const SDL_Keycode key = event.key.keysym.sym;
            const bool is_letter = key < SDLK_DELETE && !io.KeyCtrl &&
                                   (key > SDLK_SPACE || (key == SDLK_SPACE && io.WantTextInput));
            took_key = event.key.repeat == 0 && !is_letter;
            if (key == SDLK_RETURN) {  // this version presses buttons only with the space bar
                io.KeysDown[SDL_SCANCODE_SPACE] = event.type == SDL_KEYDOWN;
            }
        }
    }
}

#else

inline bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key);
}

inline void begin_platform_frame() {
    ImGui_ImplSDL2_NewFrame();
}

inline void feed_events(std::deque<SDL_Event>& events) {
    for (; !events.empty(); events.pop_front()) {
        ImGui_ImplSDL2_ProcessEvent(&events.front());
    }
}

#endif

#if IMGUI_VERSION_NUM < 19104
inline constexpr ImGuiCol keyboard_cursor_colour = ImGuiCol_NavHighlight;
#else
inline constexpr ImGuiCol keyboard_cursor_colour = ImGuiCol_NavCursor;
#endif

}  // namespace scarab::ui::imgui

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

inline bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

inline bool is_key(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
}

#if IMGUI_VERSION_NUM < 18700

inline bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
}

// The back end asks SDL where the pointer is now, which puts a late click in the wrong place.
struct Pointer {
    ImVec2 position{-FLT_MAX, -FLT_MAX};
    std::array<bool, 3> down{};

    void follow(const SDL_Event& event) {
        if (event.type == SDL_MOUSEMOTION) {
            position = ImVec2(event.motion.x, event.motion.y);
        } else if (is_button(event) && event.button.button <= SDL_BUTTON_RIGHT) {
            position = ImVec2(event.button.x, event.button.y);
            const Uint8 button = event.button.button;
            down[button == SDL_BUTTON_LEFT    ? 0
                 : button == SDL_BUTTON_RIGHT ? 1
                                              : 2] = event.type == SDL_MOUSEBUTTONDOWN;
        } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
                   !down[0]) {
            position = Pointer{}.position;
        }
    }
};

inline Pointer pointer;  // like ImGui's own input, it belongs to the one context

inline void begin_platform_frame() {
    ImGui_ImplSDL2_NewFrame();
    ImGui::GetIO().MousePos = pointer.position;
    std::ranges::copy(pointer.down, ImGui::GetIO().MouseDown);
}

inline void feed_event(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    pointer.follow(event);
    if (is_key(event)) {
        ImGuiIO& io = ImGui::GetIO();
        io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
        io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        io.KeyAlt = (event.key.keysym.mod & KMOD_ALT) != 0;
        // This version presses buttons only with the space bar.
        if (event.key.keysym.sym == SDLK_RETURN) {
            io.KeysDown[SDL_SCANCODE_SPACE] = event.type == SDL_KEYDOWN;
        }
    }
}

#else

inline bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key);
}

// Events that waited in a queue of ImGui's own would be overtaken by those that it never gets.
inline void begin_platform_frame() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
    ImGui_ImplSDL2_NewFrame();
}

inline void feed_event(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
}

#endif

// ImGui sees only which keys and buttons are down at the start of a frame, so a frame takes one
// press or release, and the rest wait. Letters need not wait, since they also come as text.
inline void feed_events(std::deque<SDL_Event>& events) {
    for (bool took_key = false; !events.empty() && !(took_key && is_key(events.front()));) {
        const SDL_Event event = events.front();
        events.pop_front();
        feed_event(event);
        if (is_button(event)) {
            return;
        }
        if (is_key(event)) {
            const SDL_Keycode key = event.key.keysym.sym;
            const bool is_letter =
                key < SDLK_DELETE && (event.key.keysym.mod & KMOD_CTRL) == 0 &&
                (key > SDLK_SPACE || (key == SDLK_SPACE && ImGui::GetIO().WantTextInput));
            took_key = event.key.repeat == 0 && !is_letter;
        }
    }
}

#if IMGUI_VERSION_NUM < 19280

inline void show_texels_sharply(bool /*sharply*/) {}

#else

// The back end's sampler overrules a texture's own filter.
inline void show_texels_sharply(bool sharply) {
    const ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    ImGui::GetWindowDrawList()->AddCallback(
        sharply ? io.DrawCallback_SetSamplerNearest : io.DrawCallback_SetSamplerLinear, nullptr);
}

#endif

#if IMGUI_VERSION_NUM < 19104
inline constexpr ImGuiCol keyboard_cursor_colour = ImGuiCol_NavHighlight;
#else
inline constexpr ImGuiCol keyboard_cursor_colour = ImGuiCol_NavCursor;
#endif

}  // namespace scarab::ui::imgui

// The window on the desktop, with its OpenGL and Dear ImGui contexts.
#pragma once

#include <SDL_video.h>

#include <memory>
#include <string>

#include "base/result.hpp"
#include "ui/settings.hpp"

namespace scarab::ui {

class Display {
public:
    [[nodiscard]] static bool is_available();
    static Result<std::unique_ptr<Display>> open(const Settings& settings, bool debugging);
    ~Display();
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

    // Makes the window follow the settings, and the settings note the window's size. The debugger
    // has a size of its own.
    void synchronise(Settings& settings, bool debugging);
    void set_title(const std::string& title);
    void raise() { SDL_RaiseWindow(window_); }

    void begin_frame();
    // May wait for the display's next refresh.
    void present();

    [[nodiscard]] bool minimised() const;
    // In hertz; 0 if unknown.
    [[nodiscard]] double refresh_rate() const;

private:
    Display() = default;

    Result<> create_window(const Settings& settings);
    void resize(SDL_Point size);
    void fit_interface(int interface_size);

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    bool has_back_ends_ = false;
    bool full_screen_ = false;
    bool debugging_ = false;
    float scale_ = 0;
    float density_ = 1;
    std::string title_;
};

}  // namespace scarab::ui

#include "ui/host/display.hpp"

#include <SDL.h>
#include <SDL_opengl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <string_view>
#include <utility>

#include "ui/host/icon.hpp"
#include "ui/host/imgui.hpp"
#include "ui/views/theme.hpp"

namespace scarab::ui {

namespace {

// In points, which the interface's scale turns into the desktop's units. Every screen is laid out
// to fit the smallest size; the usual one shows a 224-line picture three times as large.
constexpr float smallest_width = 640;
constexpr float smallest_height = 480;
constexpr float usual_width = 878;
constexpr float usual_height = 672 + menu_bar_height;
// The debugger's panels need more, and shrink before they get less than the first.
constexpr SDL_FPoint roomy_debugger{1100, 620};
constexpr SDL_FPoint usual_debugger{1440, 860};
constexpr float smallest_scale = 0.75F;

Error no_window(std::string_view cause) {
    return Error{fmt::format("cannot open a window: {}. `scarab run` needs none.", cause)};
}

// Left to itself, SDL falls back to drivers that show nothing.
bool shows_nothing_unasked() {
    const char* asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return (asked == nullptr || *asked == '\0') &&
           (driver == "offscreen" || driver == "dummy" || driver == "evdev");
}

bool start_video() {
    return SDL_Init(SDL_INIT_VIDEO) == 0 && !shows_nothing_unasked();
}

float whole_quarters(float scale) {
    return std::floor(scale * 4) / 4;
}

// X11 reports made-up DPI figures, so the desktop's size is the better guide. A desktop that does
// its own scaling reports its size in scaled units, and gets 1.
float desktop_scale(int display) {
    SDL_Rect bounds{};
    SDL_GetDisplayBounds(display, &bounds);
    return std::max(1.0F, whole_quarters(static_cast<float>(std::min(bounds.w, bounds.h)) / 960));
}

SDL_Rect room_on(int display) {
    SDL_Rect room{};
    SDL_GetDisplayUsableBounds(display, &room);
    return room;
}

SDL_Point wanted_size(const Settings& settings, bool debugging, int display) {
    const SDL_Rect room = room_on(display);
    SDL_Point size = debugging ? SDL_Point{settings.debugger_width, settings.debugger_height}
                               : SDL_Point{settings.window_width, settings.window_height};
    if (size.x <= 0 || size.y <= 0) {
        const SDL_FPoint usual = debugging ? usual_debugger : SDL_FPoint{usual_width, usual_height};
        // The margin is for the window's frame. The debugger has no shape to keep.
        const float most_height = 0.92F * room.h;
        const float scale = debugging ? desktop_scale(display)
                                      : std::min(desktop_scale(display), most_height / usual.y);
        size = {static_cast<int>(usual.x * scale),
                static_cast<int>(std::min(usual.y * scale, most_height))};
    }
    return {std::min(size.x, room.w), std::min(size.y, room.h)};
}

float fitting_scale(SDL_Point size, bool debugging, int interface_size, int display) {
    const float wanted = desktop_scale(display) * interface_size / 100;
    const SDL_FPoint needed =
        debugging ? roomy_debugger : SDL_FPoint{smallest_width, smallest_height};
    const float fits = whole_quarters(std::min(size.x / needed.x, size.y / needed.y));
    return std::max(smallest_scale, std::min(wanted, fits));
}

void set_icon(SDL_Window* window) {
    const std::span<const u8> file = icon_file();
    SDL_Surface* icon =
        SDL_LoadBMP_RW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), 1);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

}  // namespace

bool Display::is_available() {
    const bool is_there = start_video();
    SDL_Quit();
    return is_there;
}

Result<std::unique_ptr<Display>> Display::open(const Settings& settings, bool debugging) {
    std::unique_ptr<Display> display{new Display};
    display->debugging_ = debugging;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!start_video()) {
        return no_window("there is no display");
    }
    // Without these the game is still played, by keyboard or in silence.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (const auto created = display->create_window(settings); !created) {
        return created.error();
    }
    return display;
}

Result<> Display::create_window(const Settings& settings) {
    const SDL_Point size = wanted_size(settings, debugging_, 0);
    // The fonts are drawn while the graphics driver loads.
    ImGui::CreateContext();
    scale_ = fitting_scale(size, debugging_, settings.interface_size, 0);
    auto theme = std::async(std::launch::async, apply_theme, scale_, density_);

    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    window_ =
        SDL_CreateWindow("Scarab", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, size.x, size.y,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr) {
        return no_window(fmt::format("OpenGL 3.0 is needed ({})", SDL_GetError()));
    }
    set_icon(window_);
    SDL_SetWindowMinimumSize(window_, static_cast<int>(smallest_width * smallest_scale),
                             static_cast<int>(smallest_height * smallest_scale));
    SDL_GL_SetSwapInterval(1);

    theme.get();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigInputTextCursorBlink = false;  // an idle window is not redrawn
    ImGui_ImplSDL2_InitForOpenGL(window_, context_);
    ImGui_ImplOpenGL3_Init("#version 130");
    has_back_ends_ = true;
    return {};
}

Display::~Display() {
    if (has_back_ends_) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
    }
    if (ImGui::GetCurrentContext() != nullptr) {
        ImGui::DestroyContext();
    }
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

void Display::synchronise(Settings& settings, bool debugging) {
    const bool switched = std::exchange(debugging_, debugging) != debugging;
    const bool has_own_size =
        !full_screen_ && (SDL_GetWindowFlags(window_) & SDL_WINDOW_MAXIMIZED) == 0;
    if (settings.full_screen != full_screen_) {
        full_screen_ = settings.full_screen;
        SDL_SetWindowFullscreen(window_, full_screen_ ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    } else if (has_own_size && switched) {
        resize(wanted_size(settings, debugging, SDL_GetWindowDisplayIndex(window_)));
    } else if (has_own_size && debugging) {
        SDL_GetWindowSize(window_, &settings.debugger_width, &settings.debugger_height);
    } else if (has_own_size) {
        SDL_GetWindowSize(window_, &settings.window_width, &settings.window_height);
    }
    fit_interface(settings.interface_size);
}

// About its middle, as far as the desktop allows.
void Display::resize(SDL_Point size) {
    const SDL_Rect room = room_on(SDL_GetWindowDisplayIndex(window_));
    SDL_Rect old{};
    int title_bar = 0;
    SDL_GetWindowPosition(window_, &old.x, &old.y);
    SDL_GetWindowSize(window_, &old.w, &old.h);
    SDL_GetWindowBordersSize(window_, &title_bar, nullptr, nullptr, nullptr);
    if (size.x == old.w && size.y == old.h) {
        return;
    }
    const int x = std::min(old.x + (old.w - size.x) / 2, room.x + room.w - size.x);
    const int y = std::min(old.y + (old.h - size.y) / 2, room.y + room.h - size.y);
    SDL_SetWindowSize(window_, size.x, size.y);
    SDL_SetWindowPosition(window_, std::max(x, room.x), std::max(y, room.y + title_bar));
}

void Display::fit_interface(int interface_size) {
    int width = 0;
    int height = 0;
    int pixel_width = 0;
    SDL_GetWindowSize(window_, &width, &height);
    SDL_GL_GetDrawableSize(window_, &pixel_width, nullptr);
    const float density = std::max(1.0F, static_cast<float>(pixel_width) / std::max(width, 1));
    const float scale = fitting_scale({width, height}, debugging_, interface_size,
                                      SDL_GetWindowDisplayIndex(window_));
    if (scale != scale_ || std::abs(density - density_) > 0.1F) {
        scale_ = scale;
        density_ = density;
        apply_theme(scale, density);
        imgui::upload_fonts();
    }
}

void Display::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        SDL_SetWindowTitle(window_, title.c_str());
    }
}

void Display::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    imgui::begin_platform_frame();
    ImGui::NewFrame();
}

void Display::present() {
    ImGui::Render();
    // Where OpenGL is done in software, this is much cheaper than painting a background.
    const ImVec4 back = ImGui::ColorConvertU32ToFloat4(debugging_ ? colour::panel : IM_COL32_BLACK);
    glClearColor(back.x, back.y, back.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
    // Drivers would queue frames ahead, which is input lag and hides the refresh from the pacer.
    glFinish();
}

bool Display::minimised() const {
    return (SDL_GetWindowFlags(window_) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
}

double Display::refresh_rate() const {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
    return mode.refresh_rate;
}

}  // namespace scarab::ui

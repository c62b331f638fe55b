#include "ui/views/interface.hpp"

#include <algorithm>

#include "ui/views/game_pane.hpp"
#include "ui/views/keys.hpp"
#include "ui/views/welcome.hpp"

namespace scarab::ui {

namespace {

constexpr Seconds key_strip_time = 8;
constexpr Seconds key_strip_fade = 0.5;
constexpr Seconds pointer_time = 2;
// ImGui takes a few frames to size a new popup, and a moment to dim what is behind a dialog.
constexpr int settling_frames = 4;
constexpr Seconds settling_time = 0.3;

bool is_controller_event(const SDL_Event& event) {
    return event.type >= SDL_JOYAXISMOTION && event.type < SDL_FINGERDOWN;
}

}  // namespace

bool Interface::handle(const SDL_Event& event) {
    // A resting stick never stops sending, and would keep an idle window awake.
    if (is_controller_event(event)) {
        return false;
    }
    const Seconds now = seconds_now();
    settled_ = now + settling_time;
    frames_to_settle_ = settling_frames;
    if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN) {
        pointer_rest_ = now + pointer_time;
    }
    if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        double_clicked_ = event.button.clicks % 2 == 0;
    }
    if (event.type == SDL_KEYDOWN) {
        return handle_key_press(event.key);
    }
    if (event.type == SDL_KEYUP &&
        action_for_key({{}, event.key.keysym.sym, KMOD_NONE, 0}) == Action::FastForward) {
        frontend_.fast_forward = false;
    }
    if (event.type != SDL_TEXTINPUT || has_keyboard()) {
        events_.push_back(event);
    }
    return false;
}

bool Interface::handle_key_press(const SDL_KeyboardEvent& key) {
    const bool fresh = key.repeat == 0;
    if (key.keysym.sym == SDLK_ESCAPE && !menu_bar_.is_open()) {
        if (fresh && std::exchange(frontend_.dialog, Dialog::None) == Dialog::None) {
            menu_bar_.open();
        }
        return true;
    }

    // In a menu or the file browser, plain keys are for moving about and typing.
    const bool is_function_key = key.keysym.sym >= SDLK_F1 && key.keysym.sym <= SDLK_F12;
    const bool plain = (key.keysym.mod & (KMOD_CTRL | KMOD_ALT)) == 0 && !is_function_key;
    const bool typing = menu_bar_.is_open() || frontend_.dialog == Dialog::FileBrowser;
    const auto action = action_for_key(key.keysym);
    if (action && !(plain && typing) && frontend_.can(*action)) {
        if (*action == Action::FastForward) {
            frontend_.fast_forward = true;
        } else if (fresh || repeats(*action)) {
            frontend_.perform(*action);
        }
        return true;
    }
    if (has_keyboard()) {
        events_.push_back(SDL_Event{.key = key});
    }
    return has_keyboard();
}

void Interface::feed_events() {
    // The file browser and the keys dialog give the arrows meanings of their own.
    const bool navigates = frontend_.dialog == Dialog::None && has_keyboard();
    ImGui::GetIO().ConfigFlags = navigates ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    if (!events_.empty()) {
        frames_to_settle_ = settling_frames;
    }
    imgui::feed_events(events_);
}

void Interface::draw(bool has_sound) {
    const Seconds now = seconds_now();
    frontend_.notices.expire(now);
    const bool pointer_shown = has_keyboard() || now < pointer_rest_;
    const bool immersive = frontend_.game && frontend_.settings.full_screen;

    Box area{{}, ImGui::GetIO().DisplaySize};
    Box below_bar = area;
    if (!immersive || pointer_shown) {
        below_bar.corner.y = menu_bar_.draw(frontend_, input_, has_sound);
        below_bar.size.y -= below_bar.corner.y;
    }
    // Dialogs come first: a pane that appeared while one was closing would cover the menu bar.
    const bool browsing = frontend_.dialog == Dialog::FileBrowser;
    file_browser_.draw(frontend_, browsing && std::exchange(double_clicked_, false));
    draw_keys_dialog(frontend_);
    if (frontend_.game) {
        // On the full screen the bar lies over the picture, which must not jump.
        draw_game(immersive ? area : below_bar, below_bar, now);
        if (!pointer_shown && ImGui::GetMousePos().y > below_bar.corner.y) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_None);
        }
    } else {
        draw_welcome(frontend_, below_bar);
    }
    paint_notices(frontend_.notices, below_bar, menu_bar_.is_open() || browsing, now);

    double_clicked_ = false;
    const bool fading =
        !frontend_.notices.all().empty() ||
        (frontend_.game && now < std::max(pointer_rest_, key_strip_end_.value_or(0)));
    frames_to_settle_ = std::max(frames_to_settle_ - 1, fading || now < settled_ ? 1 : 0);
}

void Interface::draw_game(const Box& area, const Box& below_bar, Seconds now) {
    if (draw_game_pane(frontend_, picture_view_, area, below_bar) && double_clicked_) {
        frontend_.perform(Action::FullScreen);
    }
    if (!key_strip_end_) {
        key_strip_end_ = now + key_strip_time;
    }
    if (now < *key_strip_end_ && !covers_game()) {
        const Seconds left = std::min(*key_strip_end_ - now, key_strip_fade);
        paint_key_strip(*ImGui::GetForegroundDrawList(), area,
                        static_cast<float>(left / key_strip_fade));
    }
}

bool Interface::is_changing() const {
    return frames_to_settle_ > 0 || !frontend_.notices.all().empty();
}

}  // namespace scarab::ui

#include "ui/views/interface.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "ui/views/game_pane.hpp"
#include "ui/views/keys.hpp"
#include "ui/views/transport.hpp"
#include "ui/views/welcome.hpp"

namespace scarab::ui {

namespace {

constexpr Seconds key_strip_time = 8;
constexpr Seconds key_strip_fade = 0.5;
constexpr Seconds pointer_time = 2;
// ImGui takes a few frames to size a new popup, and a moment to dim what is behind a dialog.
constexpr int settling_frames = 4;
constexpr Seconds settling_time = 0.3;
// One frame acts on a press, and the next draws what that has opened.
constexpr int frames_per_press = 2;

bool is_controller_event(const SDL_Event& event) {
    return event.type >= SDL_JOYAXISMOTION && event.type < SDL_FINGERDOWN;
}

bool is_modifier(const SDL_Keysym& key) {
    return key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
}

// Such a key means nothing beyond the text that follows it.
bool only_types(const SDL_Keysym& key, KeyOwner owner) {
    const bool is_text = (key.sym > SDLK_SPACE && key.sym < SDLK_DELETE) ||
                         (key.sym == SDLK_SPACE && owner == KeyOwner::Field);
    return is_text && (key.mod & (KMOD_CTRL | KMOD_LALT)) == 0;
}

}  // namespace

void Interface::take(const SDL_Event& event) {
    // A resting stick never stops sending, and would keep an idle window awake.
    if (is_controller_event(event)) {
        const auto change = pads_.handle(event);
        if (change && !menu_bar_.is_open() && !input_.in_menu &&
            settings_dialog_.take_controller(*change)) {
            frames_to_settle_ = settling_frames;
        }
        return;
    }
    if (pads_.mouse().handle(event)) {
        return;
    }
    // Repeats must not pile up and go on after the key is let go.
    const bool is_repeat = event.type == SDL_KEYDOWN && event.key.repeat != 0;
    if (!is_repeat || std::ranges::count(waiting_, Uint32{SDL_KEYDOWN}, &SDL_Event::type) == 0) {
        waiting_.push_back(event);
    }
}

void Interface::dispatch() {
    for (; !waiting_.empty() && !must_wait(waiting_.front()); waiting_.pop_front()) {
        route(waiting_.front());
    }
}

KeyOwner Interface::key_owner() const {
    if (frontend_.dialog != Dialog::None) {
        return frontend_.dialog == Dialog::Keys ? KeyOwner::Game : KeyOwner::Field;
    }
    if (menu_bar_.is_open() || input_.in_menu) {
        return KeyOwner::Panel;
    }
    if (!frontend_.is_debugging() || frontend_.desk.focus() == panel_name::game) {
        return KeyOwner::Game;
    }
    return input_.in_field ? KeyOwner::Field : KeyOwner::Panel;
}

bool Interface::imgui_has_keys() const {
    return !frontend_.game || covers_game() || input_.in_menu || key_owner() == KeyOwner::Field;
}

bool Interface::orders_presses() const {
    const Dialog dialog = frontend_.dialog;
    return frontend_.is_debugging() || dialog == Dialog::Question || dialog == Dialog::States ||
           dialog == Dialog::Cheats || dialog == Dialog::LoadAnyway;
}

bool Interface::must_wait(const SDL_Event& event) const {
    const bool is_key = event.type == SDL_KEYDOWN && !is_modifier(event.key.keysym);
    if (!is_key && event.type != SDL_TEXTINPUT && event.type != SDL_MOUSEBUTTONDOWN) {
        return false;
    }
    // A panel sees a press at once, so ImGui must have seen all that came before it.
    const bool overtakes =
        orders_presses() && !events_.empty() &&
        (is_key ? key_owner() != KeyOwner::Game && !only_types(event.key.keysym, key_owner())
                : event.type == SDL_MOUSEBUTTONDOWN);
    return frames_to_hold_ > 0 || overtakes;
}

void Interface::route(const SDL_Event& event) {
    const Seconds now = seconds_now();
    settled_ = now + settling_time;
    frames_to_settle_ = settling_frames;
    if (event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEBUTTONDOWN) {
        pointer_rest_ = now + pointer_time;
    }
    switch (event.type) {
        case SDL_KEYDOWN:
            // Ctrl with Alt is AltGr on some systems.
            in_chord_ =
                (event.key.keysym.mod & KMOD_CTRL) != 0 && (event.key.keysym.mod & KMOD_ALT) == 0;
            route_key_press(event);
            return;
        case SDL_KEYUP:
            in_chord_ = false;
            pads_.handle(event);
            if (const auto action = action_for_key({{}, event.key.keysym.sym, KMOD_NONE, 0});
                action == Action::FastForward) {
                frontend_.fast_forward = false;
            } else if (action == Action::Rewind && frontend_.game) {
                frontend_.deck.shuttle.end_rewind(frontend_.game->session());
            }
            break;
        case SDL_TEXTINPUT:
            if (in_chord_) {
                return;
            }
            if (imgui_has_keys()) {
                break;
            }
            if (key_owner() == KeyOwner::Panel) {
                input_.text = event.text.text;
                frames_to_hold_ = frames_per_press;
            }
            return;
        case SDL_MOUSEBUTTONDOWN:
            input_.double_clicked =
                event.button.button == SDL_BUTTON_LEFT && event.button.clicks % 2 == 0;
            [[fallthrough]];
        case SDL_MOUSEBUTTONUP: frames_to_hold_ = orders_presses() ? frames_per_press : 0; break;
        default: break;
    }
    events_.push_back(event);
}

void Interface::route_key_press(const SDL_Event& event) {
    const SDL_Keysym& key = event.key.keysym;
    const bool in_menu = menu_bar_.is_open() || input_.in_menu;
    if (!in_menu && settings_dialog_.take_key(event.key)) {
        return;
    }
    if (key.sym == SDLK_ESCAPE && pads_.mouse().is_captured()) {
        pads_.mouse().set_captured(false);
        return;
    }
    if (key.sym == SDLK_ESCAPE && !in_menu && event.key.repeat == 0 && take_escape()) {
        return;
    }
    bool holds = true;
    if (key.sym == SDLK_ESCAPE && !in_menu &&
        (frontend_.dialog != Dialog::None || key_owner() != KeyOwner::Field)) {
        if (event.key.repeat == 0 &&
            std::exchange(frontend_.dialog, Dialog::None) == Dialog::None) {
            menu_bar_.open();
        }
    } else if (!take_shortcut(event.key)) {
        const bool for_pad = key_owner() == KeyOwner::Game && !imgui_has_keys();
        if (for_pad) {
            pads_.handle(event);
        }
        if (imgui_has_keys() || is_modifier(key)) {
            events_.push_back(event);
        }
        holds = !for_pad && !is_modifier(key) && !only_types(key, key_owner());
        if (holds && !in_menu) {
            input_.key = key;
        }
    }
    frames_to_hold_ = holds && orders_presses() ? frames_per_press : frames_to_hold_;
}

// A job and the banner come before the menus, but after a dialog.
bool Interface::take_escape() {
    if (frontend_.dialog != Dialog::None) {
        return false;
    }
    if (frontend_.has_job()) {
        frontend_.cancel_job();
        return true;
    }
    const bool in_sight =
        !frontend_.is_debugging() || frontend_.desk.layout.shows(panel_name::game);
    if (frontend_.banner() && in_sight && key_owner() != KeyOwner::Field) {
        frontend_.dismiss_banner();
        return true;
    }
    return false;
}

bool Interface::take_shortcut(const SDL_KeyboardEvent& key) {
    const auto action = action_for_key(key.keysym, key_owner());
    const bool is_pad_button = key_owner() == KeyOwner::Game && pads_.claims(key.keysym);
    if (!action || is_pad_button || input_.in_menu || !frontend_.can(*action)) {
        return false;
    }
    if (*action == Action::FastForward) {
        frontend_.fast_forward = true;
    } else if (*action == Action::Rewind) {
        frontend_.deck.shuttle.begin_rewind(frontend_.game->session());
    } else if (key.repeat == 0 || repeats(*action)) {
        frontend_.perform(*action);
    }
    return true;
}

void Interface::feed_events() {
    // Dialogs and panels give the arrows meanings of their own.
    const bool navigates = input_.in_menu || (frontend_.dialog == Dialog::None &&
                                              (!frontend_.game || menu_bar_.is_open()));
    ImGui::GetIO().ConfigFlags = navigates ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    if (!events_.empty()) {
        frames_to_settle_ = settling_frames;
    }
    imgui::feed_events(events_);
}

void Interface::draw(bool has_sound) {
    const Seconds now = seconds_now();
    frontend_.notices.expire(now);
    drawn_revision_ = revision();
    next_fade_ = now < pointer_rest_ ? pointer_rest_ : std::numeric_limits<Seconds>::infinity();
    const bool pointer_shown = imgui_has_keys() || frontend_.is_debugging() || now < pointer_rest_;
    const bool immersive = frontend_.game && frontend_.settings.full_screen;
    input_.in_field = input_.awaits_field = input_.in_menu = false;

    const Box area{{}, ImGui::GetIO().DisplaySize};
    Box below_bar = area;
    if (!immersive || pointer_shown) {
        below_bar.corner.y = menu_bar_.draw(frontend_, pads_, has_sound);
        below_bar.size.y -= below_bar.corner.y;
    }
    // Dialogs come first: a pane that appeared while one was closing would cover the menu bar.
    draw_dialogs();
    frontend_.catch_up();
    workspace_.forget_other_games(frontend_);
    if (frontend_.is_debugging()) {
        workspace_.draw(frontend_, input_, picture_view_, below_bar);
        below_bar.size.y -= points(status_height);
    } else if (frontend_.game) {
        // On the full screen the bar lies over the picture, which must not jump.
        draw_game(immersive ? area : below_bar, below_bar, now);
        if (!pointer_shown && ImGui::GetMousePos().y > below_bar.corner.y) {
            ImGui::SetMouseCursor(ImGuiMouseCursor_None);
        }
    } else {
        draw_welcome(frontend_, below_bar);
    }
    const bool at_foot =
        menu_bar_.is_open() || frontend_.dialog == Dialog::FileBrowser || frontend_.is_debugging();
    tend_mouse(now);
    paint_notices(frontend_.notices, below_bar, at_foot, now);
    end_frame(now);
}

void Interface::draw_dialogs() {
    const bool covered = frontend_.dialog != Dialog::None;
    file_browser_.draw(frontend_, input_.double_clicked);
    draw_keys_dialog(frontend_);
    settings_dialog_.draw(input_);
    go_to_dialog_.draw(frontend_, input_);
    question_dialog_.draw(frontend_, input_);
    breakpoint_dialog_.draw(frontend_, input_);
    states_dialog_.draw(frontend_, input_);
    cheats_dialog_.draw(frontend_, input_);
    draw_load_anyway_dialog(frontend_, input_);
    if (covered) {
        input_.key.reset();
        input_.double_clicked = false;
    }
}

void Interface::draw_game(const Box& area, const Box& below_bar, Seconds now) {
    const bool pointed_at = draw_game_pane(frontend_, picture_view_, area, below_bar);
    if (pointed_at && input_.double_clicked && !game_wants_mouse()) {
        frontend_.perform(Action::FullScreen);
    }
    const bool has_bar = !covers_game() && draw_transport(frontend_, area, now < pointer_rest_);
    if (pointed_at) {
        input_.pointed_game_height = area.size.y;
    }
    if (!key_strip_end_) {
        key_strip_end_ = now + key_strip_time;
    }
    if (now < *key_strip_end_ && !covers_game() && !has_bar) {
        next_fade_ = std::min(next_fade_, *key_strip_end_ - key_strip_fade);
        const Seconds left = std::min(*key_strip_end_ - now, key_strip_fade);
        paint_key_strip(*ImGui::GetForegroundDrawList(), frontend_.settings.bindings, area,
                        static_cast<float>(left / key_strip_fade));
    }
}

bool Interface::game_wants_mouse() const {
    return frontend_.is_running() && !covers_game() &&
           frontend_.game->player().ports().has(PortDevice::Mouse);
}

// It is taken on release, since ImGui would never hear the end of a click that it saw begin.
void Interface::tend_mouse(Seconds now) {
    constexpr float lines_of_a_game = 224;
    MouseCapture& mouse = pads_.mouse();
    const auto height = std::exchange(input_.pointed_game_height, std::nullopt);
    if (!game_wants_mouse()) {
        mouse.set_captured(false);
        frontend_.notices.withdraw("mouse");
    } else if (height && !mouse.is_captured() && ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        mouse.set_scale(std::max(*height / lines_of_a_game, 1.0F));
        mouse.set_captured(true);
        pointer_rest_ = now;
        frontend_.notices.tell("mouse", "The game has the mouse. Esc gives it back.");
    } else if (height && !mouse.is_captured() && now < pointer_rest_) {
        frontend_.notices.tell("mouse", "Click to give the game the mouse");
    }
    if (mouse.is_captured()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
    }
}

void Interface::end_frame(Seconds now) {
    // The scrub bar may have gone out of sight while it was held.
    if (frontend_.deck.shuttle.is_grasped() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        frontend_.deck.shuttle.let_go(frontend_.game->session());
    }
    input_.key.reset();
    input_.text.clear();
    input_.double_clicked = false;
    frames_to_hold_ =
        std::max(frames_to_hold_ - (events_.empty() ? 1 : 0), input_.awaits_field ? 1 : 0);
    frames_to_settle_ = std::max(frames_to_settle_ - 1, now < settled_ ? 1 : 0);

    drawn_standstill_ = frontend_.standstill;
    drawn_notices_ = frontend_.notices.all();
    for (const Notice& notice : drawn_notices_) {
        next_fade_ = std::min(next_fade_, notice.end - Notice::fade);
    }
}

u64 Interface::revision() const {
    return frontend_.game ? frontend_.game->session().revision() : 0;
}

bool Interface::is_changing() const {
    return frames_to_settle_ > 0 || frames_to_hold_ > 0 || is_behind() ||
           revision() != drawn_revision_ || frontend_.notices.all() != drawn_notices_ ||
           frontend_.standstill != drawn_standstill_ || seconds_now() >= next_fade_;
}

}  // namespace scarab::ui

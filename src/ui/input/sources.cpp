#include "ui/input/sources.hpp"

#include <SDL_gamecontroller.h>
#include <SDL_keyboard.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace scarab::ui {

namespace {

struct ControllerPart {
    Source source;
    const char* stored;  // as in SDL's mappings
    const char* shown;
};

constexpr auto controller_parts = std::to_array<ControllerPart>({
    {SDL_CONTROLLER_BUTTON_A, "a", "A"},
    {SDL_CONTROLLER_BUTTON_B, "b", "B"},
    {SDL_CONTROLLER_BUTTON_X, "x", "X"},
    {SDL_CONTROLLER_BUTTON_Y, "y", "Y"},
    {SDL_CONTROLLER_BUTTON_BACK, "back", "Back"},
    {SDL_CONTROLLER_BUTTON_GUIDE, "guide", "Guide"},
    {SDL_CONTROLLER_BUTTON_START, "start", "Start"},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, "leftstick", "L stick click"},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, "rightstick", "R stick click"},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, "leftshoulder", "Left bumper"},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, "rightshoulder", "Right bumper"},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, "dpup", "D-pad up"},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, "dpdown", "D-pad down"},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, "dpleft", "D-pad left"},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, "dpright", "D-pad right"},
    {SDL_CONTROLLER_BUTTON_MISC1, "misc1", "Share"},
    {SDL_CONTROLLER_BUTTON_PADDLE1, "paddle1", "Paddle 1"},
    {SDL_CONTROLLER_BUTTON_PADDLE2, "paddle2", "Paddle 2"},
    {SDL_CONTROLLER_BUTTON_PADDLE3, "paddle3", "Paddle 3"},
    {SDL_CONTROLLER_BUTTON_PADDLE4, "paddle4", "Paddle 4"},
    {SDL_CONTROLLER_BUTTON_TOUCHPAD, "touchpad", "Touchpad"},
    {half_axis(SDL_CONTROLLER_AXIS_LEFTX, false), "-leftx", "L stick left"},
    {half_axis(SDL_CONTROLLER_AXIS_LEFTX, true), "+leftx", "L stick right"},
    {half_axis(SDL_CONTROLLER_AXIS_LEFTY, false), "-lefty", "L stick up"},
    {half_axis(SDL_CONTROLLER_AXIS_LEFTY, true), "+lefty", "L stick down"},
    {half_axis(SDL_CONTROLLER_AXIS_RIGHTX, false), "-rightx", "R stick left"},
    {half_axis(SDL_CONTROLLER_AXIS_RIGHTX, true), "+rightx", "R stick right"},
    {half_axis(SDL_CONTROLLER_AXIS_RIGHTY, false), "-righty", "R stick up"},
    {half_axis(SDL_CONTROLLER_AXIS_RIGHTY, true), "+righty", "R stick down"},
    {half_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, true), "lefttrigger", "Left trigger"},
    {half_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true), "righttrigger", "Right trigger"},
});

const ControllerPart* controller_part(Source source) {
    const auto found = std::ranges::find(controller_parts, source, &ControllerPart::source);
    return found != controller_parts.end() ? &*found : nullptr;
}

// SDL has no name for some keys, and one name for two others. A scancode is a USB usage.
std::string stored_key_name(SDL_Scancode code) {
    const char* name = SDL_GetScancodeName(code);
    return SDL_GetScancodeFromName(name) == code ? name
                                                 : fmt::format("USB {}", static_cast<int>(code));
}

std::string shown_key_name(SDL_Scancode code) {
    std::string name = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
    name = name.empty() ? stored_key_name(code) : name;
    switch (code) {
        case SDL_SCANCODE_RETURN: return "Enter";
        case SDL_SCANCODE_PAGEUP: return "Page Up";
        case SDL_SCANCODE_PAGEDOWN: return "Page Down";
        default: return name.starts_with("Keypad ") ? "Num" + name.substr(name.find(' ')) : name;
    }
}

}  // namespace

bool can_be_bound(Device device, Source source) {
    if (device == Device::Controller) {
        return controller_part(source) != nullptr;
    }
    const bool is_function_key = source >= SDL_SCANCODE_F1 && source <= SDL_SCANCODE_F12;
    const bool makes_shortcuts = source >= SDL_SCANCODE_LCTRL && source <= SDL_SCANCODE_RGUI &&
                                 source != SDL_SCANCODE_LSHIFT && source != SDL_SCANCODE_RSHIFT;
    return source >= SDL_SCANCODE_A && source < SDL_NUM_SCANCODES &&
           source != SDL_SCANCODE_ESCAPE && !is_function_key && !makes_shortcuts;
}

std::string stored_name(Device device, Source source) {
    if (source == no_source) {
        return "";
    }
    return device == Device::Keyboard ? stored_key_name(static_cast<SDL_Scancode>(source))
                                      : controller_part(source)->stored;
}

std::optional<Source> source_named(Device device, const std::string& name) {
    // Most slots are empty, and the search below is slow.
    if (name.empty()) {
        return std::nullopt;
    }
    if (device == Device::Keyboard) {
        if (const Source key = SDL_GetScancodeFromName(name.c_str()); can_be_bound(device, key)) {
            return key;
        }
        // A later SDL may have a name for a key that was stored by its number.
        const auto key =
            name.starts_with("USB ") ? whole_number<Source>(name.substr(4)) : std::nullopt;
        return key && can_be_bound(device, *key) ? key : std::nullopt;
    }
    for (Source source = 0; source < SDL_NUM_SCANCODES; ++source) {
        if (can_be_bound(device, source) && stored_name(device, source) == name) {
            return source;
        }
    }
    return std::nullopt;
}

std::string shown_name(Device device, Source source) {
    if (source == no_source) {
        return "";
    }
    return device == Device::Keyboard ? shown_key_name(static_cast<SDL_Scancode>(source))
                                      : controller_part(source)->shown;
}

}  // namespace scarab::ui

// Which key and which controller button stand for each button of a pad.
#pragma once

#include <SDL_gamecontroller.h>
#include <SDL_scancode.h>

#include <array>

#include "base/buttons.hpp"

namespace scarab::ui {

struct Binding {
    Button button;
    SDL_Scancode key;  // a place on the keyboard, so the two rows of three stay rows in any layout
    SDL_GameControllerButton controller_button;
};

// In the order of `Button`.
inline constexpr std::array<Binding, button_letters.size()> bindings{{
    {Button::Up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {Button::Down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {Button::Left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {Button::Right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {Button::A, SDL_SCANCODE_A, SDL_CONTROLLER_BUTTON_X},
    {Button::B, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_A},
    {Button::C, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_B},
    {Button::Start, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START},
    {Button::X, SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {Button::Y, SDL_SCANCODE_W, SDL_CONTROLLER_BUTTON_Y},
    {Button::Z, SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {Button::Mode, SDL_SCANCODE_RSHIFT, SDL_CONTROLLER_BUTTON_BACK},
}};

}  // namespace scarab::ui

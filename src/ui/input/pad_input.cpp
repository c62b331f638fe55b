#include "ui/input/pad_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "ui/input/bindings.hpp"

namespace scarab::ui {

namespace {

// Of 32767. The gap keeps a stick that rests near the edge from chattering.
constexpr int stick_press = 14000;
constexpr int stick_release = 11000;

}  // namespace

void PadInput::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            for (const Binding& binding : bindings) {
                if (binding.key == event.key.keysym.scancode && event.key.repeat == 0) {
                    keyboard_.set(binding.button, event.type == SDL_KEYDOWN);
                }
            }
            break;
        case SDL_CONTROLLERDEVICEADDED: fill_ports(); break;
        case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP: handle_button(event.cbutton); break;
        case SDL_CONTROLLERAXISMOTION: handle_axis(event.caxis); break;
        default: break;
    }
}

void PadInput::settle() {
    keyboard_.settle();
    for (Port& port : ports_) {
        port.latch.settle();
    }
}

Pads PadInput::next_frame(std::size_t keyboard_port) {
    Pads pads{ports_[0].latch.next_frame(), ports_[1].latch.next_frame()};
    pads[keyboard_port].mask |= keyboard_.next_frame().mask;
    return pads;
}

std::optional<std::string> PadInput::controller_name(std::size_t port) const {
    if (!ports_[port].device) {
        return std::nullopt;
    }
    const char* name = SDL_GameControllerName(ports_[port].device.get());
    return printable(name != nullptr ? name : "Controller");
}

void PadInput::fill_ports() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
        Port* port = port_of(-1);
        if (port == nullptr || port_of(id) != nullptr) {
            continue;
        }
        port->device.reset(SDL_GameControllerOpen(index));
        if (port->device) {
            port->id = id;
            const auto number = static_cast<std::size_t>(port - ports_.data());
            notices_.tell(fmt::format("port {}", number),
                          fmt::format("Player {}: {}", number + 1, *controller_name(number)));
        }
    }
}

void PadInput::unplug(SDL_JoystickID id) {
    if (Port* port = port_of(id)) {
        *port = {};
        const auto number = port - ports_.data();
        notices_.tell(fmt::format("port {}", number),
                      fmt::format("Player {}: controller unplugged", number + 1));
        fill_ports();
    }
}

void PadInput::handle_button(const SDL_ControllerButtonEvent& event) {
    Port* port = port_of(event.which);
    for (const Binding& binding : bindings) {
        if (port != nullptr && binding.controller_button == event.button) {
            event.state == SDL_PRESSED ? port->buttons.press(binding.button)
                                       : port->buttons.release(binding.button);
            port->update(binding.button);
        }
    }
}

void PadInput::handle_axis(const SDL_ControllerAxisEvent& event) {
    Port* port = port_of(event.which);
    if (port != nullptr && event.axis == SDL_CONTROLLER_AXIS_LEFTX) {
        port->move_stick(Button::Left, Button::Right, event.value);
    } else if (port != nullptr && event.axis == SDL_CONTROLLER_AXIS_LEFTY) {
        port->move_stick(Button::Up, Button::Down, event.value);
    }
}

void PadInput::Port::move_stick(Button negative, Button positive, int position) {
    for (const Button direction : {negative, positive}) {
        const int travel = direction == positive ? position : -position;
        const int threshold = stick.held(direction) ? stick_release : stick_press;
        travel > threshold ? stick.press(direction) : stick.release(direction);
        update(direction);
    }
}

PadInput::Port* PadInput::port_of(SDL_JoystickID id) {
    const auto found = std::ranges::find(ports_, id, &Port::id);
    return found != ports_.end() ? &*found : nullptr;
}

}  // namespace scarab::ui

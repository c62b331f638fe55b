// The keyboard and the game controllers, as the console's two pads.
#pragma once

#include <SDL_events.h>

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "ui/input/pad_latch.hpp"
#include "ui/notices.hpp"

namespace scarab::ui {

// A controller takes the first free port and keeps it until it is unplugged.
class PadInput {
public:
    explicit PadInput(Notices& notices) : notices_{notices} {}

    void handle(const SDL_Event& event);
    // Forgets the taps made while the game stood still.
    void settle();
    [[nodiscard]] Pads next_frame(std::size_t keyboard_port);

    [[nodiscard]] std::optional<std::string> controller_name(std::size_t port) const;

private:
    struct Closer {
        void operator()(SDL_GameController* device) const { SDL_GameControllerClose(device); }
    };

    struct Port {
        std::unique_ptr<SDL_GameController, Closer> device;
        SDL_JoystickID id = -1;
        Buttons buttons;
        Buttons stick;
        PadLatch latch;

        void move_stick(Button negative, Button positive, int position);
        void update(Button button) {
            latch.set(button, buttons.held(button) || stick.held(button));
        }
    };

    void fill_ports();
    void unplug(SDL_JoystickID id);
    void handle_button(const SDL_ControllerButtonEvent& event);
    void handle_axis(const SDL_ControllerAxisEvent& event);
    [[nodiscard]] Port* port_of(SDL_JoystickID id);

    Notices& notices_;
    PadLatch keyboard_;
    std::array<Port, 2> ports_;
};

}  // namespace scarab::ui

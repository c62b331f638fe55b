#include <SDL.h>

#include <random>
#include <set>

#include "support/catch.hpp"
#include "ui/actions.hpp"
#include "ui/host/sound_device.hpp"
#include "ui/input/bindings.hpp"
#include "ui/input/pad_input.hpp"

using namespace scarab;
using namespace scarab::ui;

namespace {

std::string letters(Buttons buttons) {
    std::string held;
    for (std::size_t index = 0; index < button_letters.size(); ++index) {
        if (buttons.held(static_cast<Button>(index))) {
            held += button_letters[index];
        }
    }
    return held;
}

// SDL's virtual joysticks, and no real ones.
class InputRig {
public:
    InputRig() {
        SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
        REQUIRE(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    }
    ~InputRig() {
        input_.reset();
        SDL_Quit();
    }

    SDL_Joystick* plug_in() {
        SDL_Joystick* joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
            SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0));
        REQUIRE(joystick != nullptr);
        take_events();
        return joystick;
    }

    void unplug(SDL_Joystick* joystick) {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick)) {
                SDL_JoystickDetachVirtual(index);
            }
        }
        take_events();
    }

    void button(SDL_Joystick* joystick, SDL_GameControllerButton which, bool down) {
        SDL_JoystickSetVirtualButton(joystick, which, down ? SDL_PRESSED : SDL_RELEASED);
        take_events();
    }

    void stick(SDL_Joystick* joystick, Sint16 x, Sint16 y) {
        SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, x);
        SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, y);
        take_events();
    }

    void key(SDL_Scancode code, bool down) {
        SDL_Event event{};
        event.type = down ? SDL_KEYDOWN : SDL_KEYUP;
        event.key.keysym.scancode = code;
        input_->handle(event);
    }

    // Both pads, such as "UA|S".
    std::string frame(bool keys_swapped = false) {
        const Pads pads = input_->next_frame(keys_swapped);
        return letters(pads[0]) + "|" + letters(pads[1]);
    }

    PadInput& input() { return *input_; }

    Notices notices;
    Bindings bindings;

private:
    void take_events() {
        SDL_PumpEvents();
        for (SDL_Event event;
             SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
            input_->handle(event);
        }
    }

    std::optional<PadInput> input_{std::in_place, notices, bindings};
};

std::optional<Action> action_of(SDL_Keycode key, int modifiers = KMOD_NONE) {
    return action_for_key({SDL_SCANCODE_UNKNOWN, key, static_cast<Uint16>(modifiers), 0});
}

}  // namespace

TEST_CASE("The game sees each tap once however short it was", "[ui]") {
    std::minstd_rand random{7};
    PadLatch latch;
    int taps = 0;
    int seen = 0;
    bool was_held = false;
    for (int burst = 0; burst < 1000; ++burst) {
        for (auto count = random() % 3; count > 0; --count, ++taps) {
            latch.set(Button::B, true);
            latch.set(Button::B, false);
        }
        for (int frame = 0; frame < 4; ++frame) {
            const bool held = latch.next_frame().held(Button::B);
            seen += held && !was_held ? 1 : 0;
            was_held = held;
        }
    }
    CHECK(seen == taps);
    CHECK_FALSE(was_held);
}

TEST_CASE("Taps made during a pause are forgotten and held buttons are not", "[ui]") {
    PadLatch latch;
    latch.set(Button::A, true);
    latch.set(Button::A, false);
    latch.set(Button::C, true);
    latch.settle();
    CHECK(letters(latch.next_frame()) == "C");
}

TEST_CASE("Of two opposite directions the later one wins", "[ui]") {
    PadLatch latch;
    latch.set(Button::Left, true);
    latch.set(Button::Up, true);
    CHECK(letters(latch.next_frame()) == "UL");
    latch.set(Button::Right, true);
    CHECK(letters(latch.next_frame()) == "UR");
    latch.set(Button::Right, false);
    CHECK(letters(latch.next_frame()) == "UL");
}

TEST_CASE("The keyboard has all six buttons and plays on either port", "[ui]") {
    InputRig rig;
    for (const SDL_Scancode code : {SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_W}) {
        rig.key(code, true);
        rig.key(code, false);
    }
    CHECK(rig.frame() == "ACY|");
    for (const SDL_Scancode code : {SDL_SCANCODE_S, SDL_SCANCODE_Q, SDL_SCANCODE_E,
                                    SDL_SCANCODE_RETURN, SDL_SCANCODE_RSHIFT}) {
        rig.key(code, true);
    }
    CHECK(rig.frame(true) == "|BSXZM");
}

TEST_CASE("Controllers take the free ports as they are plugged in and out", "[ui]") {
    InputRig rig;
    SDL_Joystick* first = rig.plug_in();
    SDL_Joystick* second = rig.plug_in();
    SDL_Joystick* third = rig.plug_in();
    rig.button(first, SDL_CONTROLLER_BUTTON_START, true);
    rig.button(second, SDL_CONTROLLER_BUTTON_A, true);
    rig.button(third, SDL_CONTROLLER_BUTTON_Y, true);
    CHECK(rig.frame() == "S|B");
    CHECK(rig.notices.all().size() == 2);

    rig.button(third, SDL_CONTROLLER_BUTTON_Y, false);
    rig.unplug(first);
    CHECK(rig.frame() == "|B");
    rig.button(third, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    CHECK(rig.frame() == "L|B");

    rig.unplug(second);
    CHECK(rig.frame() == "L|");
    CHECK(rig.notices.all().back().text == "Player 2: controller unplugged");
}

TEST_CASE("A sound device that is lost is replaced, at once or when another comes", "[ui]") {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    REQUIRE(SDL_Init(SDL_INIT_AUDIO) == 0);
    SoundQueue queue{SoundDevice::sample_rate};
    {
        SoundDevice device{queue};
        const auto tell = [&](Uint32 type) {
            SDL_Event event{};
            event.type = type;
            event.adevice.which = 2;  // the first that SDL gives out
            device.handle(event);
            return device.is_open();
        };
        CHECK(tell(SDL_AUDIODEVICEREMOVED));
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        CHECK_FALSE(tell(SDL_AUDIODEVICEREMOVED));
        REQUIRE(SDL_Init(SDL_INIT_AUDIO) == 0);
        CHECK(tell(SDL_AUDIODEVICEADDED));
    }
    SDL_Quit();
}

TEST_CASE("A controller's left stick is a D-pad with a dead zone", "[ui]") {
    InputRig rig;
    SDL_Joystick* joystick = rig.plug_in();
    rig.stick(joystick, 5000, -5000);
    CHECK(rig.frame() == "|");
    rig.stick(joystick, 23000, -23000);
    CHECK(rig.frame() == "UR|");
    rig.button(joystick, SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    rig.stick(joystick, 0, 0);
    CHECK(rig.frame() == "U|");
}

TEST_CASE("Both players' keys, triggers and sticks play as they are bound", "[ui]") {
    InputRig rig;
    rig.bindings.bind({1, Device::Keyboard, Button::Start}, SDL_SCANCODE_SPACE);
    rig.bindings.bind({0, Device::Controller, Button::Z},
                      half_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, true));
    rig.bindings.bind({0, Device::Controller, Button::A},
                      half_axis(SDL_CONTROLLER_AXIS_LEFTX, true));
    SDL_Joystick* joystick = rig.plug_in();
    rig.key(SDL_SCANCODE_SPACE, true);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 32767);
    rig.stick(joystick, 23000, -23000);
    CHECK(rig.frame() == "UAZ|S");
}

TEST_CASE("A controller returns to the player that it was chosen for", "[ui]") {
    InputRig rig;
    SDL_Joystick* joystick = rig.plug_in();
    rig.input().choose_controller(1, SDL_JoystickInstanceID(joystick));
    rig.unplug(joystick);
    rig.button(rig.plug_in(), SDL_CONTROLLER_BUTTON_START, true);
    CHECK(rig.frame() == "|S");
}

TEST_CASE("No key has two meanings", "[ui]") {
    std::set<std::string> names;
    for (int index = 0; index <= static_cast<int>(Action::ShowKeys); ++index) {
        const std::string name = shortcut_name(static_cast<Action>(index));
        CHECK((name.empty() || names.insert(name).second));
    }
    for (const Button button : all_buttons) {
        for (const std::size_t player : {0, 1}) {
            CHECK_FALSE(names.contains(
                stored_name(Device::Keyboard, Bindings{}.at({player, Device::Keyboard, button}))));
        }
    }
}

TEST_CASE("Shortcuts mind Ctrl and Alt but not the lock keys or the Mode button", "[ui]") {
    CHECK(action_of(SDLK_r, KMOD_RCTRL | KMOD_NUM) == Action::Reset);
    CHECK(action_of(SDLK_r, KMOD_LCTRL | KMOD_LSHIFT) == Action::PowerCycle);
    CHECK(action_of(SDLK_p, KMOD_RSHIFT | KMOD_CAPS) == Action::Pause);
    CHECK(action_of(SDLK_KP_PLUS) == Action::Louder);
    CHECK_FALSE(action_of(SDLK_r));
    CHECK_FALSE(action_of(SDLK_TAB, KMOD_LALT));
    CHECK_FALSE(action_of(SDLK_UNKNOWN));
}

TEST_CASE("Shift counts with a function key that has a meaning for it", "[ui]") {
    CHECK(action_of(SDLK_F11) == Action::StepInto);
    CHECK(action_of(SDLK_F11, KMOD_LSHIFT) == Action::StepOut);
    CHECK(action_of(SDLK_F10, KMOD_RSHIFT) == Action::RunToCursor);
    CHECK(action_of(SDLK_F12, KMOD_RSHIFT) == Action::Debugger);
    CHECK(action_of(SDLK_g, KMOD_LCTRL) == action_of(SDLK_p, KMOD_LCTRL));
}

TEST_CASE("Ctrl turns each step round", "[ui]") {
    CHECK(action_of(SDLK_F5, KMOD_LCTRL) == Action::ReverseContinue);
    CHECK(action_of(SDLK_F10, KMOD_RCTRL) == Action::ReverseNext);
    CHECK(action_of(SDLK_F11, KMOD_LCTRL) == Action::StepBack);
    CHECK(action_of(SDLK_F11, KMOD_LCTRL | KMOD_LSHIFT) == Action::ReverseFinish);
}

TEST_CASE("What is typed in a panel or a field is no shortcut", "[ui]") {
    const auto owned = [](KeyOwner owner, SDL_Keycode key, Uint16 modifiers = KMOD_NONE) {
        return action_for_key({{}, key, modifiers, 0}, owner);
    };
    for (const KeyOwner owner : {KeyOwner::Panel, KeyOwner::Field}) {
        for (SDL_Keycode key = 0; key < 128; ++key) {
            CHECK_FALSE(owned(owner, key));
        }
        CHECK(owned(owner, SDLK_F10) == Action::StepOver);
        CHECK(owned(owner, SDLK_p, KMOD_LCTRL) == Action::GoTo);
    }
    CHECK(owned(KeyOwner::Panel, SDLK_w, KMOD_LCTRL) == Action::CloseGame);
    CHECK_FALSE(owned(KeyOwner::Field, SDLK_w, KMOD_LCTRL));
}

TEST_CASE("Further controllers are the players of a multitap", "[ui]") {
    InputRig rig;
    rig.input().set_player_count(4);
    rig.plug_in();
    rig.plug_in();
    rig.plug_in();
    rig.button(rig.plug_in(), SDL_CONTROLLER_BUTTON_START, true);
    const Pads pads = rig.input().next_frame(false);
    CHECK(letters(pads[3]) == "S");
    CHECK(pads.last_in_use() == 4);
}

TEST_CASE("A captured mouse loses neither a slow motion nor a short click", "[ui]") {
    const InputRig rig;
    MouseCapture mouse;
    SDL_Event motion{.motion = {}};
    motion.type = SDL_MOUSEMOTION;
    motion.motion.xrel = 2;
    motion.motion.yrel = -9;
    CHECK_FALSE(mouse.handle(motion));

    mouse.set_captured(true);
    mouse.set_scale(4);
    mouse.handle(motion);
    CHECK(mouse.next_frame() == MouseInput{0, -2, 0});
    mouse.handle(motion);
    SDL_Event click{.button = {}};
    click.button.button = SDL_BUTTON_RIGHT;
    for (const Uint32 type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
        click.type = type;
        mouse.handle(click);
    }
    CHECK(mouse.next_frame() == MouseInput{1, -2, 2});
    CHECK(mouse.next_frame() == MouseInput{});
}

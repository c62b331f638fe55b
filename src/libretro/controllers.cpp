#include "libretro/controllers.hpp"

#include <algorithm>
#include <vector>

namespace scarab::libretro {

namespace {

struct Device {
    unsigned id;
    const char* name;
    PortDevice device;
    std::optional<PadKind> kind{};
};

constexpr unsigned kind_of_joypad(unsigned number) {
    return RETRO_DEVICE_SUBCLASS(RETRO_DEVICE_JOYPAD, number);
}

// The numbers are Genesis Plus GX's, so that a remap file suits both.
constexpr std::array<Device, 9> all_devices{{
    {RETRO_DEVICE_JOYPAD, "Pad", PortDevice::Pad},
    {RETRO_DEVICE_NONE, "None", PortDevice::None},
    {kind_of_joypad(0), "3-Button Pad", PortDevice::Pad, PadKind::ThreeButton},
    {kind_of_joypad(1), "6-Button Pad", PortDevice::Pad, PadKind::SixButton},
    {kind_of_joypad(5), "Team Player, 3 Buttons", PortDevice::TeamPlayer, PadKind::ThreeButton},
    {kind_of_joypad(6), "Team Player, 6 Buttons", PortDevice::TeamPlayer, PadKind::SixButton},
    {kind_of_joypad(3), "4-Way Play, 3 Buttons", PortDevice::FourWayPlay, PadKind::ThreeButton},
    {kind_of_joypad(4), "4-Way Play, 6 Buttons", PortDevice::FourWayPlay, PadKind::SixButton},
    {RETRO_DEVICE_MOUSE, "Mouse", PortDevice::Mouse},
}};

struct Binding {
    unsigned id;
    const char* name;
};

// In the order of `Button`.
constexpr std::array<Binding, 12> pad_bindings{{
    {RETRO_DEVICE_ID_JOYPAD_UP, "Up"},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, "Down"},
    {RETRO_DEVICE_ID_JOYPAD_LEFT, "Left"},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, "Right"},
    {RETRO_DEVICE_ID_JOYPAD_Y, "A"},
    {RETRO_DEVICE_ID_JOYPAD_B, "B"},
    {RETRO_DEVICE_ID_JOYPAD_A, "C"},
    {RETRO_DEVICE_ID_JOYPAD_START, "Start"},
    {RETRO_DEVICE_ID_JOYPAD_L, "X"},
    {RETRO_DEVICE_ID_JOYPAD_X, "Y"},
    {RETRO_DEVICE_ID_JOYPAD_R, "Z"},
    {RETRO_DEVICE_ID_JOYPAD_SELECT, "Mode"},
}};

// In the order of `MouseButton`.
constexpr std::array<Binding, 4> mouse_bindings{{
    {RETRO_DEVICE_ID_MOUSE_LEFT, "Left Button"},
    {RETRO_DEVICE_ID_MOUSE_RIGHT, "Right Button"},
    {RETRO_DEVICE_ID_MOUSE_MIDDLE, "Middle Button"},
    {RETRO_DEVICE_ID_MOUSE_BUTTON_4, "Start"},
}};

std::span<const Binding> bindings_of(PadKind kind) {
    return std::span{pad_bindings}.first(
        kind == PadKind::SixButton ? pad_bindings.size() : static_cast<std::size_t>(Button::X));
}

// A bit for each.
u16 held_among(std::span<const Binding> bindings, const Host& host, unsigned user,
               unsigned device) {
    u16 mask = 0;
    for (std::size_t place = 0; place < bindings.size(); ++place) {
        mask |= (host.input(user, device, 0, bindings[place].id) != 0 ? 1U : 0U) << place;
    }
    return mask;
}

void cancel_opposites(Buttons& buttons) {
    using enum Button;
    for (const auto& [one, other] : {std::pair{Up, Down}, std::pair{Left, Right}}) {
        if (buttons.held(one) && buttons.held(other)) {
            buttons.release(one);
            buttons.release(other);
        }
    }
}

}  // namespace

void declare_devices(const Host& host) {
    static constexpr auto types = [] {
        std::array<retro_controller_description, all_devices.size()> list{};
        std::ranges::transform(all_devices, list.begin(), [](const Device& device) {
            return retro_controller_description{device.name, device.id};
        });
        return list;
    }();
    constexpr retro_controller_info port{types.data(), types.size()};
    static std::array ports{port, port, retro_controller_info{}};
    host.environment(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, ports.data());
}

Controllers::Controllers(DeviceIds devices, PadKind usual) {
    for (std::size_t port = 0; port < devices.size(); ++port) {
        const auto* const known = std::ranges::find(all_devices, devices[port], &Device::id);
        const Device& device = known != all_devices.end() ? *known : all_devices[0];
        kinds_[port] = device.kind.value_or(usual);
        ports_ = ports_.with(port, device.device);
        if (device.device == PortDevice::FourWayPlay) {
            kinds_.fill(kinds_[port]);
            break;
        }
    }
}

std::size_t Controllers::port_of(std::size_t pad) const {
    return pad < pads_on(ports_.devices[0]) ? 0 : 1;
}

// The first user stays with port 1, even if that has no pad.
unsigned Controllers::user_of(std::size_t pad) const {
    return pads_on(ports_.devices[0]) == 0 ? pad + 1 : pad;
}

std::optional<unsigned> Controllers::user_of_mouse() const {
    if (!ports_.has(PortDevice::Mouse)) {
        return std::nullopt;
    }
    return ports_.devices[0] == PortDevice::Mouse ? 0 : 1;
}

void Controllers::describe(const Host& host) const {
    std::vector<retro_input_descriptor> descriptors;
    const auto add = [&](std::span<const Binding> bindings, unsigned user, unsigned device) {
        for (const auto& [id, name] : bindings) {
            descriptors.push_back({user, device, 0, id, name});
        }
    };
    for (std::size_t pad = 0; pad < ports_.pad_count(); ++pad) {
        add(bindings_of(kind_of(pad)), user_of(pad), RETRO_DEVICE_JOYPAD);
    }
    if (const auto user = user_of_mouse()) {
        add(mouse_bindings, *user, RETRO_DEVICE_MOUSE);
    }
    descriptors.emplace_back();
    host.environment(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors.data());
}

Pads Controllers::read(const Host& host, bool opposites_cancel) const {
    host.poll_input();
    Pads pads;
    for (std::size_t pad = 0; pad < ports_.pad_count(); ++pad) {
        pads[pad].mask =
            held_among(bindings_of(kind_of(pad)), host, user_of(pad), RETRO_DEVICE_JOYPAD);
        if (opposites_cancel) {
            cancel_opposites(pads[pad]);
        }
    }
    if (const auto user = user_of_mouse()) {
        const auto moved = [&](unsigned axis) {
            return std::clamp<s16>(host.input(*user, RETRO_DEVICE_MOUSE, 0, axis),
                                   -MouseInput::farthest, MouseInput::farthest);
        };
        pads.mouse = {moved(RETRO_DEVICE_ID_MOUSE_X), moved(RETRO_DEVICE_ID_MOUSE_Y),
                      static_cast<u8>(held_among(mouse_bindings, host, *user, RETRO_DEVICE_MOUSE))};
    }
    return pads;
}

}  // namespace scarab::libretro

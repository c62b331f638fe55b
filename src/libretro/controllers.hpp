// What the front end has plugged into the two ports, and which of its users holds what.
#pragma once

#include <optional>

#include "base/buttons.hpp"
#include "controller/pad_kind.hpp"
#include "formats/ports.hpp"
#include "libretro/host.hpp"

namespace scarab::libretro {

// As `retro_set_controller_port_device` names them.
using DeviceIds = std::array<unsigned, 2>;
inline constexpr DeviceIds usual_devices{RETRO_DEVICE_JOYPAD, RETRO_DEVICE_JOYPAD};

void declare_devices(const Host& host);

class Controllers {
public:
    // `usual` is for a plain joypad, and for a device that is unknown.
    Controllers(DeviceIds devices, PadKind usual);

    [[nodiscard]] const Ports& ports() const { return ports_; }
    [[nodiscard]] PadKind kind_of(std::size_t pad) const { return kinds_[port_of(pad)]; }

    void describe(const Host& host) const;
    [[nodiscard]] Pads read(const Host& host, bool opposites_cancel) const;

private:
    [[nodiscard]] std::size_t port_of(std::size_t pad) const;
    [[nodiscard]] unsigned user_of(std::size_t pad) const;
    [[nodiscard]] std::optional<unsigned> user_of_mouse() const;

    Ports ports_;
    std::array<PadKind, 2> kinds_{};
};

}  // namespace scarab::libretro

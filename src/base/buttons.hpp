// What the players hold down.
#pragma once

#include <array>
#include <string_view>

#include "base/integers.hpp"

namespace scarab {

enum class Button : u8 { Up, Down, Left, Right, A, B, C, Start, X, Y, Z, Mode };

// One letter for each button, in the order of `Button`.
inline constexpr std::string_view button_letters = "UDLRABCSXYZM";

struct Buttons {
    u16 mask = 0;

    [[nodiscard]] constexpr bool held(Button button) const { return (mask & flag(button)) != 0; }
    constexpr void press(Button button) { mask |= flag(button); }
    constexpr void release(Button button) { mask &= ~flag(button); }

    bool operator==(const Buttons&) const = default;

private:
    static constexpr u16 flag(Button button) { return 1U << static_cast<unsigned>(button); }
};

// Both ports.
using Pads = std::array<Buttons, 2>;

}  // namespace scarab

// What can stand for a pad's button, and its names.
#pragma once

#include <optional>
#include <string>

#include "base/integers.hpp"

namespace scarab::ui {

enum class Device : u8 { Keyboard, Controller };

// On the keyboard a scancode: a place, so that the two rows of three stay rows in any layout. On a
// controller the number of a button, or a `half_axis`.
using Source = int;
inline constexpr Source no_source = -1;

inline constexpr Source first_half_axis = 32;
inline constexpr Source controller_source_count = first_half_axis + 12;

// A stick pushed one way, or a trigger, which has only its positive half.
[[nodiscard]] constexpr Source half_axis(int axis, bool positive) {
    return first_half_axis + 2 * axis + (positive ? 1 : 0);
}

// False for the keys that Scarab cannot do without: Esc, F1 to F12, Ctrl, Alt and the system's key.
[[nodiscard]] bool can_be_bound(Device device, Source source);

// The same in every layout and every version. Empty for `no_source`.
[[nodiscard]] std::string stored_name(Device device, Source source);
// Nothing unless it can be bound.
[[nodiscard]] std::optional<Source> source_named(Device device, const std::string& name);
// What is printed on it. Empty for `no_source`.
[[nodiscard]] std::string shown_name(Device device, Source source);

}  // namespace scarab::ui

#include "ui/input/pad_latch.hpp"

namespace scarab::ui {

namespace {

// Two whole taps and the start of a third. More would be felt as lag.
constexpr u8 most_unseen_changes = 5;

constexpr std::array directions{Button::Up, Button::Down, Button::Left, Button::Right};

Button opposite(Button direction) {
    return static_cast<Button>(static_cast<unsigned>(direction) ^ 1U);
}

void toggle(Buttons& buttons, Button button) {
    buttons.held(button) ? buttons.release(button) : buttons.press(button);
}

}  // namespace

void PadLatch::set(Button button, bool down) {
    if (held_.held(button) == down) {
        return;
    }
    toggle(held_, button);
    u8& changes = unseen_changes_[static_cast<std::size_t>(button)];
    changes = changes < most_unseen_changes ? changes + 1 : changes - 1;
    if (down && button <= Button::Right) {
        overruled_.release(button);
        overruled_.press(opposite(button));
    }
}

void PadLatch::settle() {
    reported_ = held_;
    unseen_changes_ = {};
}

Buttons PadLatch::next_frame() {
    for (std::size_t index = 0; index < unseen_changes_.size(); ++index) {
        if (unseen_changes_[index] > 0) {
            --unseen_changes_[index];
            toggle(reported_, static_cast<Button>(index));
        }
    }
    Buttons buttons = reported_;
    for (const Button direction : directions) {
        if (overruled_.held(direction) && reported_.held(opposite(direction))) {
            buttons.release(direction);
        }
    }
    return buttons;
}

}  // namespace scarab::ui

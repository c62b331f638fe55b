// Turns presses and releases, which come at any time, into what a pad holds in each frame.
#pragma once

#include <array>

#include "base/buttons.hpp"

namespace scarab::ui {

// Each change of a button lasts at least one frame, so the game sees a tap however short it was.
// Of two opposite directions, which a real pad cannot press together, the later one wins.
class PadLatch {
public:
    void set(Button button, bool down);
    // Forgets the taps that the game has not seen; what is held stays held.
    void settle();

    [[nodiscard]] Buttons next_frame();

private:
    Buttons held_;
    Buttons reported_;
    std::array<u8, button_letters.size()> unseen_changes_{};
    Buttons overruled_;
};

}  // namespace scarab::ui

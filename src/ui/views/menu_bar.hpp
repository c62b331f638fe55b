#pragma once

#include <optional>

#include "ui/frontend.hpp"
#include "ui/input/pad_input.hpp"

namespace scarab::ui {

class MenuBar {
public:
    // Returns the bar's height.
    float draw(Frontend& frontend, const PadInput& input, bool has_sound);

    // Drops the first menu down, for the keyboard.
    void open() { wanted_ = 0; }
    [[nodiscard]] bool is_open() const { return is_open_ || wanted_; }

private:
    std::optional<std::size_t> wanted_;
    bool is_open_ = false;
};

}  // namespace scarab::ui

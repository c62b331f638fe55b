// The slots with their thumbnails, and the offer to load another game's file.
#pragma once

#include <array>
#include <memory>

#include "player/state_slots.hpp"
#include "ui/frontend.hpp"
#include "ui/host/picture_view.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

class StatesDialog {
public:
    void draw(Frontend& frontend, Input& input);

private:
    struct Slot {
        Result<std::optional<SlotPreview>> preview;
        std::unique_ptr<PictureView> view;
    };

    void draw_slot(Frontend& frontend, const Input& input, int number, const Box& box);
    void read_slots(const Frontend& frontend);

    std::array<Slot, StateSlots::count> slots_;
    std::optional<int> read_at_power_on_;  // empty while the previews are out of date
};

void draw_load_anyway_dialog(Frontend& frontend, Input& input);

}  // namespace scarab::ui

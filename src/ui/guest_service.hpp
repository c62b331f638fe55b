// The turn that GDB or an editor gets between two of the window's.
#pragma once

#include <optional>

#include "debugger/guest.hpp"

namespace scarab::ui {

class Frontend;

class GuestService {
public:
    // Without a guest it does nothing.
    GuestService(Frontend& frontend, debugger::Guest* guest) : frontend_{frontend}, guest_{guest} {}
    GuestService(const GuestService&) = delete;
    GuestService& operator=(const GuestService&) = delete;
    ~GuestService();

    void serve();
    [[nodiscard]] bool is_there() const { return guest_ != nullptr; }
    [[nodiscard]] bool is_attending() const { return is_there() && guest_->is_attending(); }
    [[nodiscard]] bool lets_game_reload() const {
        return !is_there() || guest_->follows_rebuilds();
    }

private:
    // False if it has nothing more to hear or say for now.
    bool work_for_guest();

    Frontend& frontend_;
    debugger::Guest* guest_;
    std::optional<int> attached_;  // which power-on; none without a game
};

}  // namespace scarab::ui

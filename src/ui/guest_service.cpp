#include "ui/guest_service.hpp"

#include "ui/frontend.hpp"
#include "ui/pacing/seconds.hpp"
#include "ui/play/deck.hpp"

namespace scarab::ui {

namespace {

// One command of GDB's is many requests, which should not each wait for the window to be drawn.
constexpr Seconds guest_budget = 0.03;
constexpr std::chrono::milliseconds wait_for_next_request{2};

}  // namespace

GuestService::~GuestService() {
    if (is_there()) {
        guest_->attach(nullptr);
    }
}

void GuestService::serve() {
    // Each frame of a rewind would be told as a stop.
    if (!is_there() || frontend_.deck.shuttle.is_rewinding() || frontend_.deck.shuttle.sought()) {
        return;
    }
    const auto present = frontend_.game ? std::optional{frontend_.power_ons()} : std::nullopt;
    if (std::exchange(attached_, present) != present) {
        guest_->attach(present ? &frontend_.game->session() : nullptr);
    }
    const Seconds deadline = seconds_now() + guest_budget;
    do {
        guest_->serve();
    } while (present && work_for_guest() && seconds_now() < deadline);
    frontend_.standstill = guest_->standstill();
    if (guest_->has_left()) {
        frontend_.perform(Action::Quit);
    }
}

bool GuestService::work_for_guest() {
    debugger::Session& session = frontend_.game->session();
    session.set_attended(frontend_.is_debugging() || guest_->is_attending());
    if (guest_->has_left()) {
        return false;
    }
    if (frontend_.has_job()) {
        frontend_.work_until(0);
        return true;
    }
    if (!session.running()) {
        return guest_->wait(wait_for_next_request);
    }
    // A frame that has begun has its pads. The next is the window's to play, at the console's pace.
    const bool is_inside_frame = guest_->is_attending() && session.present().progress != 0;
    if (is_inside_frame) {
        play_frame(frontend_, {});
    }
    return is_inside_frame;
}

}  // namespace scarab::ui

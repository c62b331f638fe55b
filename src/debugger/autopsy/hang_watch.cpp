#include "debugger/autopsy/hang.hpp"
#include "debugger/autopsy/hangs/stall.hpp"
#include "debugger/past/job.hpp"
#include "machine/machine.hpp"

namespace scarab::debugger {

// An examination is a job, of which each frame does one short slice.
struct HangWatch::Vigil {
    // In frames. A game that reads its pads and changes its picture is seldom hung.
    static constexpr int rest_when_quiet = 60;
    static constexpr int frames_unheard = 30;
    static constexpr int rest_when_lively = 240;
    // After an examination that found nothing, for each slice that it took.
    static constexpr int rest_per_slice = 10;
    static constexpr int longest_rest = 1800;

    [[nodiscard]] bool is_due(const MachineState& state) {
        ++rested;
        quiet_frames = state.pads_were_read ? 0 : quiet_frames + 1;
        // Pads that are no longer read are news, whatever was found before.
        if (quiet_frames == frames_unheard) {
            return true;
        }
        if (rested % rest_when_quiet != 0 ||
            rested < std::min(slices * rest_per_slice, longest_rest)) {
            return false;
        }
        return rested >= rest_when_lively || quiet_frames >= frames_unheard || stall ||
               (examined.machine && examined.machine->state().vdp.vram == state.vdp.vram);
    }

    void examine(Job& own) {
        const hangs::Thoroughness thoroughness{
            .survey_frames = {4}, .most_code = 400, .frames_ahead = 70, .forced_runs = 30};
        hangs::Effort effort{[&] { own.breathe(); }};
        if (stall && hangs::is_caught_in(*stall, examined, effort)) {
            return;
        }
        stall = hangs::find_stall(examined, thoroughness, effort);
        if (!stall) {
            healthy = examined;
            return;
        }
        const bool is_confirmed = !stall->is_doubtful ||
                                  (healthy.machine && hangs::breaks_habit(*stall, healthy, effort));
        // The player may have done something meanwhile that no trial did.
        if (!is_confirmed ||
            !hangs::is_caught_in(*stall, {std::make_shared<Machine>(*playing)}, effort)) {
            stall.reset();
        }
    }

    int rested = 0;
    int quiet_frames = 0;
    int slices = 0;                    // of the last examination
    const Machine* playing = nullptr;  // valid during a slice
    hangs::Footing examined;
    hangs::Footing healthy;  // the last in which nothing was found
    std::optional<hangs::Stall> stall;
    std::optional<Job> job;  // last, since it uses the others until it is unwound
};

HangWatch::HangWatch() : vigil_{std::make_unique<Vigil>()} {}

HangWatch::~HangWatch() = default;

void HangWatch::run_ended(const Machine& machine) {
    Vigil& vigil = *vigil_;
    if (!vigil.job) {
        if (!vigil.is_due(machine.state())) {
            return;
        }
        vigil.examined = {std::make_shared<Machine>(machine)};
        vigil.rested = vigil.slices = 0;
        vigil.job.emplace("Looking for a hang", [&vigil](Job& job) { vigil.examine(job); });
    }
    vigil.playing = &machine;
    ++vigil.slices;
    if (vigil.job->advance({})) {
        return;
    }
    vigil.job.reset();
    if (!vigil.stall) {
        alarm_.reset();
        return;
    }
    vigil.slices = 0;
    if (!alarm_) {
        alarm_ = {vigil.examined.machine->state().schedule.frame,
                  vigil.stall->kind > hangs::Stall::Kind::Awaiting
                      ? "The game has hung: it is in a loop that cannot end."
                      : "The game has hung: it waits for something that cannot come.",
                  true};
    }
}

void HangWatch::start_afresh() {
    vigil_ = std::make_unique<Vigil>();
    alarm_.reset();
}

}  // namespace scarab::debugger

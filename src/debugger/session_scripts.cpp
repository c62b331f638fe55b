// What scripts can do beyond a face's operations, and when they are called.
#include "debugger/session_parts.hpp"

namespace scarab::debugger {

namespace {

// Each costs a replay of the frame so far, and the face needs its turn.
constexpr int most_holds_in_advance = 16;

}  // namespace

ScriptHost* Session::scripts() const {
    return parts_->scripts.get();
}

Result<> Session::attach_scripts() {
    const ScriptSetup& setup = parts_->options.scripts;
    if (!setup.make_host) {
        return {};
    }
    parts_->scripts = setup.make_host(*this);
    parts_->runner.script_host = scripts();
    for (const std::filesystem::path& file : setup.files) {
        if (auto loaded = scripts()->load(file); !loaded) {
            return loaded;
        }
    }
    return {};
}

void Session::Parts::tell_of_steering(Steering steering) const {
    if (scripts) {
        scripts->steered(steering);
    }
}

const Frame* Session::advance_with_scripts(Pads pads) {
    Parts& parts = *parts_;
    ScriptHost& host = *scripts();
    if (running()) {
        host.goes_on();
    }
    for (int holds = 0; holds < most_holds_in_advance && running(); ++holds) {
        const std::pair place{parts.timelines, player().frames_played()};
        if (!parts.job && !player().playhead().held_at() &&
            std::exchange(parts.frame_begun, place) != place) {
            drawing().set_frame_under_way(true);
            parts.runner.pad_override = host.frame_begins(pads);
        }
        drawing().set_frame_under_way(true);
        const bool was_job = parts.job.has_value();
        const Frame* const frame = advance_alone(pads);
        parts.drawing.set_frame_under_way(false);
        if (frame != nullptr) {
            // A script may take the game elsewhere before the face has seen this.
            parts.last_frame = *frame;
            parts.frame_begun.reset();
            parts.drawing.end_frame();
            parts.frame_of_drawing = player().frames_played();
        }
        host.advanced(frame != nullptr);
        if (frame != nullptr) {
            return &parts.last_frame;
        }
        if (was_job) {
            break;
        }
    }
    return nullptr;
}

Drawing& Session::drawing() {
    if (const s64 frame = player().frames_played();
        std::exchange(parts_->frame_of_drawing, frame) != frame &&
        !player().playhead().is_in_run()) {
        parts_->drawing.clear();
    }
    return parts_->drawing;
}

const Drawing& Session::drawing() const {
    static const Drawing none;
    return parts_->frame_of_drawing == player().frames_played() ? parts_->drawing : none;
}

int Session::add_hook(const Hook& hook) {
    return parts_->runner.add_hook(hook);
}

void Session::remove_hook(int id) {
    parts_->runner.remove_hook(id);
}

Goal Session::remaining_goal() const {
    return parts_->runner.remaining_goal();
}

void Session::set_awaited(bool awaited) {
    parts_->runner.set_awaited(awaited);
}

bool Session::has_replayed_edits_here() const {
    return parts_->runner.replayed_edit_at() == present();
}

Result<> Session::poke(Poke poke) {
    return parts_->edit(std::move(poke));
}

}  // namespace scarab::debugger

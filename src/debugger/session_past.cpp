// Questions about the past, and going there.
#include "debugger/past/going_back.hpp"
#include "debugger/session_parts.hpp"

namespace scarab::debugger {

void Session::inquire(std::string title, std::function<void(Past&)> work) {
    pause();
    Parts& parts = *parts_;
    parts.job.emplace(std::move(title), [&parts, work = std::move(work)](Job& job) {
        Past past{parts.player->playhead(), parts.runner.present_notes(), parts.symbols.table,
                  &job};
        work(past);
    });
    parts.job_revision = revision();
}

void Session::glance(const std::function<void(Past&)>& work) const {
    Past past{parts_->player->playhead(), parts_->runner.present_notes(), symbols(), nullptr};
    work(past);
}

Result<> Session::start_backwards(const Goal& goal) {
    Result<> possible =
        check_way_back(goal, cpu(), player().machine(), parts_->runner.call_stack(cpu()));
    if (possible) {
        parts_->runner.stand_paused();  // as it will if the search is cancelled
        inquire("Going back", [this, goal, chosen = cpu()](Past& past) {
            Destination found = find_way_back(past, goal, chosen, parts_->breakpoints);
            parts_->remember_registers();
            static_cast<void>(parts_->runner.go_to(found.moment, std::move(found.stop)));
        });
    }
    return possible;
}

void Session::Parts::advance_job(u64 present_revision) {
    if (present_revision != job_revision || !job->advance()) {
        end_job();
    }
}

void Session::Parts::end_job() {
    if (job) {
        job.reset();
        ++changes;
    }
}

std::optional<Progress> Session::progress() const {
    return parts_->job ? std::optional{parts_->job->progress()} : std::nullopt;
}

Moment Session::present() const {
    return player().playhead().present();
}

Result<> Session::go_to(const Moment& moment, Processor cpu) {
    parts_->tell_of_steering();
    parts_->end_job();
    parts_->remember_registers();
    Stop stop;
    stop.cpu = cpu;
    return parts_->runner.go_to(moment, stop);
}

bool Session::is_in_the_past() const {
    return present().is_before(player().playhead().timeline().latest());
}

Result<> Session::return_to_present() {
    return go_to(Moment{player().playhead().timeline().latest()}, cpu());
}

u64 Session::past_revision() const {
    return parts_->timelines << 32 | player().playhead().timeline().rewrites();
}

void Session::start_autopsy() {
    inquire("Autopsy", [this](Past& past) { keep_autopsy(perform_autopsy(past)); });
}

void Session::keep_autopsy(Autopsy autopsy) {
    parts_->autopsy = std::move(autopsy);
    parts_->past_revision_of_autopsy = past_revision();
}

const std::optional<Autopsy>& Session::autopsy() const {
    static const std::optional<Autopsy> none;
    return parts_->past_revision_of_autopsy == past_revision() ? parts_->autopsy : none;
}

std::optional<Alarm> Session::alarm() const {
    std::optional<Alarm> crash = parts_->runner.present_notes().watchdog.alarm();
    if (const LockUp& lock_up = player().machine().state().lock_up; crash && lock_up.happened()) {
        crash->summary += ' ' + lock_up.describe();
    }
    return crash ? crash : parts_->runner.hang_watch.alarm();
}

}  // namespace scarab::debugger

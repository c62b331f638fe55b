#include "script/helm.hpp"

#include <utility>

namespace scarab::script {

using debugger::Goal;

void Helm::prepare() {
    if (!std::exchange(is_prepared_, true)) {
        aside_ = session_.running() && !session_.progress()
                     ? std::optional{session_.remaining_goal()}
                     : std::nullopt;
    }
}

void Helm::send(const std::shared_ptr<Errand>& errand) {
    prepare();
    has_started_ = false;
    errand->reply = errand->console.execute(errand->line);
    const bool is_job = session_.progress().has_value();
    if (!errand->reply && (has_started_ || is_job)) {
        under_way_.push_back({errand, is_job, aside_});
        resting_.reset();
        is_prepared_ = is_off_course_ = false;
    } else if (!errand->reply) {
        // After a reset or a load, a running game would run on for ever.
        session_.pause();
        errand->reply = errand->console.stop_reply();
    }
}

void Helm::leave_with(std::optional<Goal> goal) {
    aside_ = goal;
    is_prepared_ = is_off_course_ = true;
}

void Helm::pause() {
    rest();
    leave_with(std::nullopt);
    session_.pause();
}

void Helm::hand_back() {
    while (has_errand() && under_way_.back().errand.expired()) {
        if (resting_) {
            under_way_.pop_back();
        } else {
            end_detour();
        }
    }
    if (!has_errand()) {
        resting_.reset();
    }
    is_at_work_ = true;
    if (is_off_course_ && aside_) {
        start(*aside_);
    } else if (is_off_course_) {
        session_.pause();
    }
    is_at_work_ = is_prepared_ = is_off_course_ = false;
    session_.set_awaited(has_errand() && !resting_);
}

void Helm::steered(debugger::Steering steering, bool by_script) {
    if (by_script) {
        is_off_course_ = is_prepared_;
        has_started_ = has_started_ || steering == debugger::Steering::Start;
    } else {
        rest();
    }
}

void Helm::rest() {
    if (has_errand() && !resting_) {
        resting_ = session_.remaining_goal();
        session_.set_awaited(false);
    }
}

void Helm::goes_on() {
    if (!resting_ || session_.progress() ||
        session_.remaining_goal().kind != Goal::Kind::Continue) {
        return;
    }
    const Goal goal = *std::exchange(resting_, std::nullopt);
    under_way_.front().earlier = Goal{};
    const auto errand = under_way_.back().errand.lock();
    is_at_work_ = true;
    if (!under_way_.back().is_job) {
        start(goal);
    } else if (errand && (errand->reply = errand->console.execute(errand->line))) {
        end_detour();
    }
    is_at_work_ = false;
}

void Helm::collect() {
    if (!has_errand() || resting_ || session_.running()) {
        return;
    }
    is_at_work_ = true;
    if (const auto errand = under_way_.back().errand.lock()) {
        errand->reply = errand->console.stop_reply();
    }
    is_at_work_ = false;
    end_detour();
}

void Helm::end_detour() {
    leave_with(under_way_.back().earlier);
    under_way_.pop_back();
}

// A goal may have lost its sense, as `finish` does outside any routine.
void Helm::start(const Goal& goal) {
    if (!session_.start(goal)) {
        session_.pause();
    }
}

}  // namespace scarab::script

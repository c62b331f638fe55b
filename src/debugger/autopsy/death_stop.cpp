#include "debugger/autopsy/death_stop.hpp"

namespace scarab::debugger {

std::optional<Autopsy> DeathStop::watch(Session& session) {
    if (!awaited_) {
        examine_new_alarm(session);
    } else if (!session.progress()) {
        if (auto autopsy = std::move(*std::exchange(awaited_, nullptr))) {
            return conclude(session, std::move(*autopsy));
        }
        examined_.reset();  // the job was cancelled, so the next run stops for it again
    }
    return std::nullopt;
}

void DeathStop::examine_new_alarm(Session& session) {
    const auto alarm = session.alarm();
    // A step over the instruction that fails would never end.
    const bool steps_into_crash = !alarm && session.present() == stood_at_ && session.running() &&
                                  session.remaining_goal().kind != Goal::Kind::Continue;
    if (steps_into_crash || session.present().is_before(stood_at_) ||
        session.past_revision() != past_revision_) {
        examined_.reset();
    }
    const bool was_run = session.running() || session.last_stop().reason == Stop::Reason::Locked;
    if (!alarm || alarm == examined_ || !(alarm->is_hang ? for_hangs : for_crashes) || !was_run ||
        session.progress()) {
        return;
    }
    examined_ = alarm;
    stood_at_ = session.present();
    past_revision_ = session.past_revision();
    awaited_ = std::make_shared<std::optional<Autopsy>>();
    session.inquire("Autopsy", [found = awaited_](Past& past) { *found = perform_autopsy(past); });
}

std::optional<Autopsy> DeathStop::conclude(Session& session, Autopsy autopsy) {
    if (autopsy.verdict == Autopsy::Verdict::Ok) {
        static_cast<void>(session.start({}));
        return std::nullopt;
    }
    if (autopsy.verdict == Autopsy::Verdict::Crash && autopsy.last_sane &&
        session.go_to(autopsy.last_sane->moment, autopsy.last_sane->cpu)) {
        stood_at_ = session.present();
    }
    session.keep_autopsy(autopsy);
    return autopsy;
}

}  // namespace scarab::debugger

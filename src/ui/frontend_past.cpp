// The part of `Frontend` that asks the session about the past, and travels there.
#include <fmt/core.h>

#include <utility>

#include "debugger/commands/autopsy_report.hpp"
#include "ui/frontend.hpp"
#include "ui/play/states.hpp"
#include "ui/workspace/pixel_inquiry.hpp"

namespace scarab::ui {

std::optional<debugger::Alarm> Frontend::banner() const {
    auto alarm = game ? game->session().alarm() : std::nullopt;
    return alarm != dismissed_ ? alarm : std::nullopt;
}

void Frontend::dismiss_banner() {
    if (auto alarm = banner()) {
        dismissed_ = std::move(alarm);
    }
}

void Frontend::start_autopsy() {
    show_findings(panel_name::autopsy);
    game->session().start_autopsy();
    awaiting_job_ = panel_name::autopsy;
}

void Frontend::inquire(Inquiry inquiry, const debugger::Holder& subject) {
    show_findings(panel_name::answers);
    start_inquiry(game->session(), inquiry, subject,
                  [this](Findings answer) { desk.add_answer(std::move(answer)); });
    awaiting_job_ = panel_name::answers;
}

void Frontend::ask_who_drew(int x, int y) {
    show_findings(panel_name::answers);
    start_pixel_inquiry(game->session(), x, y,
                        [this](Findings answer) { desk.add_answer(std::move(answer)); });
    awaiting_job_ = panel_name::answers;
}

void Frontend::start_job(const char* panel, std::string title,
                         std::function<void(debugger::Past&)> work) {
    game->session().inquire(std::move(title), std::move(work));
    awaiting_job_ = panel;
}

void Frontend::start_chore(const char* panel, std::string title,
                           std::function<void(debugger::Past&)> work) {
    start_job(panel, std::move(title),
              [this, was_running = is_running(), work = std::move(work)](debugger::Past& past) {
                  work(past);
                  runs_on_after_job_ = was_running;  // not reached if it is cancelled
              });
}

void Frontend::travel_to(const debugger::Site& site, Location code) {
    debugger::Session& session = game->session();
    const Result<> gone = session.go_to(site.moment, site.cpu);
    report(gone);
    desk.follow(session, static_cast<bool>(gone));
    const std::string focus = desk.focus();
    desk.show_code(session, code);
    desk.focus_on(focus);
}

std::optional<debugger::Progress> Frontend::progress_for(std::string_view panel) const {
    return panel == awaiting_job_ ? game->session().progress() : std::nullopt;
}

void Frontend::work_until(Seconds deadline) {
    do {
        game->work();
    } while (has_job() && seconds_now() < deadline);
    if (std::exchange(runs_on_after_job_, false)) {
        run({});
    }
    catch_up();
}

void Frontend::cancel_job() {
    game->session().pause();
    notices.tell("debugger", "Cancelled");
}

// Someone who has followed a link wants the report back, not one on a time when all was well.
void Frontend::offer_autopsy() {
    const debugger::Session& session = game->session();
    const auto& last = session.autopsy();
    if (last && last->verdict != debugger::Autopsy::Verdict::Ok && session.is_in_the_past() &&
        !banner()) {
        show_findings(panel_name::autopsy);
    } else {
        start_autopsy();
    }
    dismiss_banner();
}

void Frontend::save_autopsy() {
    debugger::Session& session = game->session();
    const auto demo = game->fresh_file(usual_folder(*this, Loadable::Kind::Demo), ".demo");
    if (const auto text = debugger::commands::save_autopsy(session, *session.autopsy(), demo)) {
        notices.tell_at_length(
            "saved demo",
            fmt::format("Saved {}\nand {}", folders.abbreviate(demo), folders.abbreviate(*text)));
    } else {
        notices.warn("saved demo", "The autopsy is not saved. " + text.error().message);
    }
}

void Frontend::return_to_present() {
    report(game->session().return_to_present());
    desk.follow(game->session(), true);
}

void Frontend::show_findings(const char* panel) {
    set_debugging(true);
    catch_up();
    notices.withdraw("debugger");
    desk.give_room_to(panel);
}

}  // namespace scarab::ui

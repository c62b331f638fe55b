// The part of `Frontend` that runs, stops and steps the session.
#include <fmt/core.h>

#include "base/text.hpp"
#include "debugger/places.hpp"
#include "ui/frontend.hpp"
#include "ui/path_picker.hpp"
#include "ui/play/states.hpp"
#include "ui/workspace/status.hpp"

namespace scarab::ui {

using debugger::Goal;

namespace {

constexpr u64 most_log_notices = 3;

debugger::BreakpointSpec spec_at_cursor(const debugger::Session& session, const Desk& desk) {
    debugger::BreakpointSpec spec =
        spec_at(debugger::Trigger::Execute, desk.cursor(), session.inspector());
    spec.where = desk.cursor_line().empty() ? spec.where : desk.cursor_line();
    return spec;
}

Goal line_into_calls(Goal::Kind kind) {
    return {.kind = kind, .into_calls = true, .by_source = true};
}

}  // namespace

void Frontend::perform_in_debugger(Action action) {
    debugger::Session& session = game->session();
    const bool by_source = desk.is_in_source();
    switch (action) {
        case Action::Debugger: set_debugging(!debugging_); break;
        case Action::Continue:
            if (!session.running()) {
                desk.lend_focus_to_game();
            }
            has_job() ? cancel_job() : session.running() ? session.pause() : run({});
            break;
        case Action::StepOver: run({.kind = Goal::Kind::Next, .by_source = by_source}); break;
        case Action::StepInto:
            run(by_source ? line_into_calls(Goal::Kind::Next) : Goal{Goal::Kind::Step});
            break;
        case Action::StepOut: run({Goal::Kind::Finish}); break;
        case Action::RunToCursor:
            run({.kind = Goal::Kind::Until, .address = desk.cursor()});
            desk.lend_focus_to_game();
            break;
        case Action::StepCycle: run({Goal::Kind::Cycle}); break;
        case Action::StepLine: run({Goal::Kind::Line}); break;
        case Action::StepFrame: run({Goal::Kind::Frames}); break;
        case Action::StepBack:
            run(by_source ? line_into_calls(Goal::Kind::ReverseNext) : Goal{Goal::Kind::Back});
            break;
        case Action::ReverseNext:
            run({.kind = Goal::Kind::ReverseNext, .by_source = by_source});
            break;
        case Action::ReverseFinish: run({Goal::Kind::ReverseFinish}); break;
        case Action::ReverseContinue: run({Goal::Kind::ReverseContinue}); break;
        case Action::ReturnToPresent: return_to_present(); break;
        case Action::Autopsy: offer_autopsy(); break;
        case Action::SaveAutopsy: save_autopsy(); break;
        case Action::SwitchCpu:
            session.select_cpu(session.cpu() == Processor::M68k ? Processor::Z80 : Processor::M68k);
            break;
        case Action::ToggleBreakpoint: toggle_breakpoint(); break;
        case Action::NewBreakpoint:
            edit_breakpoint(BreakpointForm::of(spec_at_cursor(session, desk)));
            break;
        case Action::GoTo: dialog = Dialog::GoTo; break;
        case Action::GoToPc: desk.show_code(session, pc_of(session)); break;
        case Action::GoBack: desk.go_back(); break;
        case Action::GoForward: desk.go_forward(); break;
        case Action::TypeCommand: desk.focus_on(panel_name::console); break;
        case Action::LoadSymbols:
            browse({Errand::Kind::LoadSymbols, {space_of(session.cpu())}});
            break;
        case Action::ResetLayout:
            desk.take_room_back();
            desk.layout = usual_layout(desk.workspace());
            desk.focus_on(desk.workspace() == Workspace::Code ? panel_name::disassembly
                                                              : panel_name::game);
            break;
        default:
            if (const auto workspace = workspace_of(action)) {
                if (!debugging_) {
                    set_debugging(true);
                }
                desk.turn_to(*workspace);
            }
            break;
    }
}

bool Frontend::can_in_debugger(Action action) const {
    switch (action) {
        case Action::StepOver:
        case Action::StepInto:
        case Action::StepOut:
        case Action::StepCycle:
        case Action::StepLine:
        case Action::StepFrame:
        case Action::StepBack:
        case Action::ReverseNext:
        case Action::ReverseFinish:
        case Action::ReverseContinue: return debugging_ && !game->session().running();
        case Action::ReturnToPresent:
            return debugging_ && !game->session().running() && game->session().is_in_the_past();
        case Action::SaveAutopsy: return game && game->session().autopsy() && !has_job();
        case Action::GoBack: return debugging_ && desk.can_go_back();
        case Action::GoForward: return debugging_ && desk.can_go_forward();
        case Action::Continue:
        case Action::RunToCursor:
        case Action::SwitchCpu:
        case Action::ToggleBreakpoint:
        case Action::NewBreakpoint:
        case Action::GoTo:
        case Action::GoToPc:
        case Action::TypeCommand:
        case Action::ResetLayout: return debugging_;
        default: return true;
    }
}

void Frontend::take_dropped(const std::filesystem::path& file) {
    if (const auto loadable = as_loadable(file)) {
        load(*this, *loadable);
        return;
    }
    if (!game || has_rom_extension(file)) {
        open(file);
        return;
    }
    // Neither ROMs nor symbol files have fixed extensions. A hunt must not end by a wrong guess.
    if (const auto loaded = load_symbols(file, Space::M68k); debugging_) {
        report(loaded);
    } else if (!loaded) {
        open(file);
    }
}

void Frontend::take_chosen(const std::filesystem::path& file) {
    if (errand.kind == Errand::Kind::OpenRom) {
        open(file);
        return;
    }
    if (errand.kind == Errand::Kind::LockOn || errand.kind == Errand::Kind::LockOnPatch) {
        choose(errand.kind == Errand::Kind::LockOn ? &GameChoices::lock_on
                                                   : &GameChoices::lock_on_patch,
               {absolute_path(file)});
        return;
    }
    if (const auto kind = errand.loadable()) {
        load(*this, {*kind, file});
        return;
    }
    Result<> taken;
    if (errand.kind == Errand::Kind::LoadSymbols) {
        taken = load_symbols(file, errand.where.space);
    } else if (const auto length = game->session().load_range(errand.where, file)) {
        notices.tell("debugger", fmt::format("Loaded {} bytes at {}", *length,
                                             debugger::address_text(errand.where)));
    } else {
        taken = length.error();
    }
    report(taken);
    dialog = taken ? Dialog::None : dialog;
}

std::filesystem::path Frontend::export_path(std::string_view ending) const {
    const auto& rom = game->options().rom;
    return (rom ? rom->parent_path() : folders.home) / (game->name() += ending);
}

void Frontend::browse(Errand wanted) {
    errand = wanted;
    dialog = Dialog::FileBrowser;
}

void Frontend::ask(Question asked) {
    question = std::move(asked);
    dialog = Dialog::Question;
}

void Frontend::edit_breakpoint(BreakpointForm form) {
    breakpoint_form = std::move(form);
    dialog = Dialog::Breakpoint;
}

void Frontend::catch_up() {
    if (!game) {
        return;
    }
    tend_scripts();
    desk.follow(game->session(), game->take_stop());
    if (game->take_rewrite()) {
        desk.answers.clear();  // their links would lead to moments that are no more
    }
    if (!has_job()) {
        awaiting_job_.clear();
    }
    if (is_running() && !game->session().alarm()) {
        dismissed_.reset();
    }
    show_news();
}

bool Frontend::show_news() {
    if (!game) {
        return false;
    }
    const auto next_topic = [&] {
        return fmt::format("log {}", log_notices_++ % most_log_notices);
    };
    bool warns = false;
    for (const debugger::LogEntry& entry : game->take_news()) {
        if (entry.is_warning()) {
            notices.warn(next_topic(), entry.text);
            warns = true;
        } else if (entry.source == debugger::LogEntry::Source::Notice) {
            notices.tell(next_topic(), entry.text);
        }
    }
    return warns;
}

std::string Frontend::window_title() const {
    if (!game) {
        return "Scarab";
    }
    const std::string status = debugging_ ? status_headline(game->session()) + " - " : "";
    return fmt::format("{}{} - Scarab", status, game->player().title());
}

void Frontend::set_debugging(bool debugging) {
    debugger::Session& session = game->session();
    debugging_ = debugging;
    deck.shuttle = {};
    dialog = Dialog::None;
    session.set_attended(debugging);
    if (!debugging) {
        session.track_writes(false);
        desk.take_room_back();
        run({});
    } else if (session.running()) {
        session.pause();
    }
}

void Frontend::run(Goal goal) {
    report(game->session().start(goal));
}

void Frontend::pause_or_run() {
    desk.keep_focus();
    if (deck.shuttle.sought()) {
        deck.shuttle = {};
        return;
    }
    has_job() ? cancel_job() : is_running() ? game->session().pause() : run({});
}

void Frontend::toggle_breakpoint() {
    debugger::Session& session = game->session();
    if (desk.cursor_line().empty() || session.breakpoint_at(desk.cursor()) != nullptr) {
        report(session.toggle_breakpoint(desk.cursor()));
    } else {
        report(session.add_breakpoint(spec_at_cursor(session, desk)));
    }
}

Result<> Frontend::load_symbols(const std::filesystem::path& file, Space space) {
    const auto count = game->session().load_symbols({file, space});
    if (!count) {
        return count.error();
    }
    notices.tell("debugger", fmt::format("Loaded {} symbols from {}", *count,
                                         printable(file.filename().string())));
    return {};
}

}  // namespace scarab::ui

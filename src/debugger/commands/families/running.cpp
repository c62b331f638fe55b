#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "debugger/commands/button_names.hpp"
#include "debugger/commands/command.hpp"
#include "debugger/commands/stop_report.hpp"
#include "debugger/commands/wording.hpp"

namespace scarab::debugger::commands {

namespace {

Result<Report> run_to(Session& session, Arguments& arguments, const Goal& goal) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (const auto started = session.start(goal); !started) {
        return started.error();
    }
    return Report{.then = Report::Then::Run};
}

template <Goal::Kind kind>
Result<Report> run_once(Session& session, Arguments& arguments) {
    return run_to(session, arguments, {kind});
}

template <Goal::Kind kind>
Result<Report> run_counted(Session& session, Arguments& arguments) {
    return run_to(session, arguments, {kind, arguments.number_or(1, {"N"})});
}

template <Goal::Kind kind, bool into_calls>
Result<Report> run_source_line(Session& session, Arguments& arguments) {
    return run_to(session, arguments, {.kind = kind, .into_calls = into_calls, .by_source = true});
}

Result<Report> run_on(Session& session, Arguments& arguments) {
    return run_to(
        session, arguments,
        arguments.empty() ? Goal{} : Goal{Goal::Kind::Frames, arguments.number({"FRAMES"})});
}

Result<Report> run_until(Session& session, Arguments& arguments) {
    return run_to(session, arguments, {Goal::Kind::Until, 1, arguments.location()});
}

Result<Report> go_to_frame(Session& session, Arguments& arguments) {
    const s64 frame = arguments.number({"N", 0});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const s64 ahead = frame - session.inspector().beam().frame;
    const auto gone = session.go_to_frame(frame);
    if (gone) {
        return stop_report(session);
    }
    return ahead > 0 ? run_to(session, arguments, {Goal::Kind::Frames, ahead}) : gone.error();
}

Result<Report> go_to_present(Session& session, Arguments& arguments) {
    Result<> done = arguments.finish();
    done = done ? session.return_to_present() : done;
    return done ? Result{stop_report(session)} : done.error();
}

Result<Report> pause_game(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (session.running()) {
        session.pause();
    }
    return stop_report(session);
}

Result<Report> reset_console(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    session.reset();
    return restart_report(session);
}

Result<Report> reload_game(Session& session, Arguments& arguments) {
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    const auto reloaded = session.reload();
    return reloaded ? restart_report(session) : Result<Report>{reloaded.error()};
}

// `part` is one button's name, or any number of letters.
bool add_buttons(Buttons& buttons, const std::string& part) {
    if (const auto* name = std::ranges::find(button_names, part); name != button_names.end()) {
        buttons.press(static_cast<Button>(name - button_names.begin()));
        return true;
    }
    for (const char letter : part) {
        const std::size_t index = to_lower(button_letters).find(letter);
        if (index == std::string::npos) {
            return false;
        }
        buttons.press(static_cast<Button>(index));
    }
    return !part.empty();
}

Buttons take_buttons(Arguments& arguments) {
    const std::string word = arguments.word("BUTTONS");
    Buttons buttons;
    for (std::size_t start = 0; word != "-" && start <= word.size();) {
        const std::string part = word.substr(start, word.find('+', start) - start);
        if (!add_buttons(buttons, to_lower(part))) {
            arguments.fail(
                Error{fmt::format("{} is not a set of buttons: use names such as start+a, letters "
                                  "of {}, or - for none",
                                  quoted_excerpt(word), button_letters)});
        }
        start += part.size() + 1;
    }
    return buttons;
}

Result<Report> press_buttons(Session& session, Arguments& arguments) {
    const Buttons buttons = take_buttons(arguments);
    const s64 frames = arguments.number_or(1, {"FRAMES"});
    if (const auto read = arguments.finish(); !read) {
        return read.error();
    }
    if (buttons.needs_six() && session.player().pad_kind() != PadKind::SixButton) {
        return Error{"the pad has three buttons; X, Y, Z and Mode need --pad 6"};
    }
    session.press(buttons, frames);
    std::vector<std::string_view> held;
    for (std::size_t i = 0; i < button_names.size(); ++i) {
        if (buttons.held(static_cast<Button>(i))) {
            held.push_back(button_names[i]);
        }
    }
    return Report{held.empty() ? "Pad 1 holds nothing."
                               : fmt::format("Pad 1 will hold {} for {}.", fmt::join(held, "+"),
                                             counted(frames, "frame")),
                  {{"buttons", Json::List(held.begin(), held.end())}, {"frames", frames}}};
}

constexpr std::array running_commands{
    Command{.name = "continue",
            .alias = "c",
            .usage = "[FRAMES]",
            .summary = "Run until something stops the game, or that many frames",
            .run = run_on,
            .repeats = true},
    Command{.name = "step",
            .alias = "s",
            .usage = "[N]",
            .summary = "Run N instructions, into calls and interrupts",
            .run = run_counted<Goal::Kind::Step>,
            .repeats = true},
    Command{.name = "next",
            .alias = "n",
            .summary = "Run one instruction, with all that it calls",
            .run = run_once<Goal::Kind::Next>,
            .repeats = true},
    Command{.name = "step-source",
            .alias = "ss",
            .summary = "Run one line of source, into calls that have source",
            .run = run_source_line<Goal::Kind::Next, true>,
            .repeats = true},
    Command{.name = "next-source",
            .alias = "ns",
            .summary = "Run one line of source, with all that it calls",
            .run = run_source_line<Goal::Kind::Next, false>,
            .repeats = true},
    Command{.name = "finish",
            .alias = "fin",
            .summary = "Run until this routine has returned",
            .run = run_once<Goal::Kind::Finish>,
            .repeats = true},
    Command{.name = "until",
            .alias = "u",
            .usage = "ADDR|FILE:LINE",
            .summary = "Run to an address",
            .run = run_until},
    Command{.name = "cycle",
            .usage = "[N]",
            .summary = "Run N bus cycles, even inside an instruction",
            .run = run_counted<Goal::Kind::Cycle>,
            .repeats = true},
    Command{.name = "line",
            .usage = "[N]",
            .summary = "Run to the start of the Nth scanline from here",
            .run = run_counted<Goal::Kind::Line>,
            .repeats = true},
    Command{.name = "frame",
            .usage = "[N]",
            .summary = "Run to the start of the Nth frame from here",
            .run = run_counted<Goal::Kind::Frames>,
            .repeats = true},
    Command{.name = "back",
            .usage = "[N]",
            .summary = "Undo one instruction of the chosen CPU, or N",
            .details = "It is the reverse of step. Running on from there replays the same input.",
            .run = run_counted<Goal::Kind::Back>,
            .repeats = true},
    Command{.name = "reverse-next",
            .alias = "rn",
            .summary = "Undo one instruction, with all that it called and any interrupt",
            .run = run_once<Goal::Kind::ReverseNext>,
            .repeats = true},
    Command{.name = "back-source",
            .alias = "bs",
            .summary = "Undo one line of source, into calls",
            .run = run_source_line<Goal::Kind::ReverseNext, true>,
            .repeats = true},
    Command{.name = "reverse-next-source",
            .alias = "rns",
            .summary = "Undo one line of source, with all that it called",
            .run = run_source_line<Goal::Kind::ReverseNext, false>,
            .repeats = true},
    Command{.name = "reverse-finish",
            .alias = "rf",
            .summary = "Go back to the call of the present routine",
            .run = run_once<Goal::Kind::ReverseFinish>,
            .repeats = true},
    Command{.name = "reverse-continue",
            .alias = "rc",
            .summary = "Go back to the last hit of a breakpoint, watchpoint or catch",
            .details = "One that was set just now counts too. With no hit, it goes to where the "
                       "timeline begins.",
            .run = run_once<Goal::Kind::ReverseContinue>,
            .repeats = true},
    Command{.name = "present",
            .summary = "Return to the farthest moment that the game has reached",
            .run = go_to_present},
    Command{.name = "goto-frame",
            .usage = "N",
            .summary = "Go back or ahead to the start of frame N",
            .details =
                "Frames count from 0. One that has not been played yet is reached by running,\n"
                "so a breakpoint can stop the game on the way.",
            .run = go_to_frame},
    Command{.name = "pause",
            .summary = "Stop a running game, and show where it stands",
            .run = pause_game},
    Command{.name = "press",
            .usage = "BUTTONS [FRAMES]",
            .summary = "Hold buttons on pad 1 for the next frames",
            .details = "BUTTONS are names joined by +, letters of UDLRABCSXYZM, or - for none.\n"
                       "FRAMES is 1 unless given. The game does not run until it is told to.\n"
                       "  press start+a 5\n"
                       "  press RB 60",
            .run = press_buttons},
    Command{.name = "reset", .summary = "Press the console's reset button", .run = reset_console},
    Command{.name = "reload",
            .summary = "Read the ROM and its symbols again, and power on",
            .run = reload_game},
};

}  // namespace

Family running_family() {
    return {"Running", running_commands};
}

}  // namespace scarab::debugger::commands

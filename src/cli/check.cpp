#include "cli/check.hpp"

#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "cli/watched_game.hpp"
#include "debugger/commands/autopsy_report.hpp"
#include "debugger/commands/warning_report.hpp"

namespace scarab::cli {

namespace {

namespace commands = debugger::commands;
using debugger::Autopsy;

struct Findings {
    Autopsy autopsy;
    std::vector<debugger::Warning> warnings;
};

Result<Findings> examine(Game& game) {
    const Interruption interruption;
    Findings findings;
    const Result<> looked = game.look_back([&](debugger::Past& past) {
        findings = {debugger::perform_autopsy(past), debugger::warnings_in(past)};
    });
    return looked ? Result<Findings>{std::move(findings)} : looked.error();
}

std::string findings_json(const debugger::Session& session, const Findings& findings) {
    commands::Json::Members members = commands::autopsy_json(session, findings.autopsy);
    members.emplace_back("warnings", commands::warnings_json(session, findings.warnings));
    return commands::Json{members}.text() + '\n';
}

std::string findings_text(const debugger::Session& session, const Findings& findings) {
    const std::string warnings = commands::warnings_text(session, findings.warnings);
    return warnings + (warnings.empty() ? "" : "\n") +
           commands::autopsy_text(session, findings.autopsy);
}

}  // namespace

Result<ExitStatus> check(const CheckRequest& request) {
    const auto report =
        request.report ? std::optional{commands::report_beside(*request.report)} : std::nullopt;
    const auto checked = check_run_files(
        request, {{"--report", request.report, true}, {"the report's text", report, true}});
    const auto opened =
        checked ? WatchedGame::open(request, WatchedGame::Afterwards::Examined) : checked.error();
    if (!opened) {
        return opened.error();
    }
    WatchedGame& game = **opened;
    debugger::Session& session = game.session();
    if (const auto played = play(request, game); !played) {
        return played.error();
    }
    const auto findings = examine(game);
    if (!findings) {
        return findings.error();
    }
    fmt::print("{}", (request.json ? findings_json : findings_text)(session, *findings));
    if (request.report) {
        const auto saved = commands::save_autopsy(session, findings->autopsy, *request.report);
        tell_warnings(game);
        if (!saved) {
            return saved.error();
        }
    }
    if (const ExitStatus status = finish_scripts(session); status != ExitStatus::Done) {
        return status;
    }
    if (findings->autopsy.verdict != Autopsy::Verdict::Ok ||
        (request.strict && !findings->warnings.empty())) {
        return ExitStatus::Died;
    }
    return session.player().is_out_of_step() ? ExitStatus::OutOfStep : ExitStatus::Done;
}

}  // namespace scarab::cli

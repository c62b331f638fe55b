#include "cli/check.hpp"

#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "cli/run.hpp"
#include "debugger/commands/autopsy_report.hpp"
#include "debugger/commands/warning_report.hpp"

namespace scarab::cli {

namespace {

namespace commands = debugger::commands;
using debugger::Autopsy;

// Under the debugger, which keeps the past and the call stacks.
class WatchedGame final : public Game {
public:
    explicit WatchedGame(debugger::Session& session) : session_{session} {}

    [[nodiscard]] const Player& player() const override { return session_.player(); }
    const Frame& next_frame() override {
        const Frame* frame = nullptr;
        while (frame == nullptr) {
            if (!session_.running()) {
                static_cast<void>(session_.start({}));
            }
            frame = session_.advance({});
        }
        return *frame;
    }
    Result<> start_recording(const std::filesystem::path& file) override {
        return session_.start_recording(file, Player::From::TimelineStart);
    }
    Result<s64> stop_recording() override { return session_.stop_recording(); }
    Result<> store(bool battery_save_too) override {
        return battery_save_too ? session_.store() : Result<>{};
    }
    std::vector<std::string> take_warnings() override {
        std::vector<std::string> warnings;
        for (const debugger::LogEntry& entry : session_.log().entries_after(last_told_)) {
            if (entry.source == debugger::LogEntry::Source::Warning) {
                warnings.push_back(entry.text);
            }
        }
        return warnings;
    }
    Result<> look_back(const std::function<void(debugger::Past&)>& work) override {
        session_.inquire("Check", work);
        while (session_.running()) {
            if (Interruption::requested()) {
                session_.pause();
                return Error{"interrupted"};
            }
            session_.advance({});
        }
        return {};
    }

private:
    debugger::Session& session_;
    u64 last_told_ = 0;
};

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

Result<std::unique_ptr<debugger::Session>> open_session(const CheckRequest& request) {
    const auto report =
        request.report ? std::optional{commands::report_beside(*request.report)} : std::nullopt;
    const auto checked = check_run_files(
        request, {{"--report", request.report, true}, {"the report's text", report, true}});
    if (!checked) {
        return checked.error();
    }
    debugger::SessionOptions options;
    options.rom = request.rom;
    options.play = play_options_for(request);
    options.symbol_files = request.symbol_files;
    options.scripted = true;
    return debugger::Session::open(options);
}

}  // namespace

Result<ExitStatus> check(const CheckRequest& request) {
    const auto opened = open_session(request);
    if (!opened) {
        return opened.error();
    }
    debugger::Session& session = **opened;
    session.set_attended(false);
    WatchedGame game{session};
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
    if (findings->autopsy.verdict != Autopsy::Verdict::Ok ||
        (request.strict && !findings->warnings.empty())) {
        return ExitStatus::Died;
    }
    return session.player().is_out_of_step() ? ExitStatus::OutOfStep : ExitStatus::Done;
}

}  // namespace scarab::cli

#include "cli/watched_game.hpp"

#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "debugger/commands/json.hpp"
#include "debugger/scripting/drawing.hpp"

namespace scarab::cli {

namespace {

LineSink json_line_sink(const char* kind) {
    return [kind](const std::string& line, s64 frame) {
        using debugger::commands::Json;
        const Json::Members entry{{"kind", kind}, {"frame", frame}, {"text", line}};
        print_line(Json(entry).text(), frame);
    };
}

// What scripts print must not spoil what else goes to standard output. Their failures also reach
// standard error, with the other warnings.
ScriptSinks script_sinks_for(const RunRequest& request) {
    bool is_taken = std::ranges::any_of(request.pngs, [](auto& png) { return png.second == "-"; });
    for (const auto& file : {request.hashes, request.wav, request.vgm, request.ram, request.video,
                             request.save_state, request.record}) {
        is_taken = is_taken || file == "-";
    }
    if (is_taken) {
        return {[](const std::string& line, s64) { fmt::print(stderr, "{}\n", line); }};
    }
    if (!request.json) {
        return {print_line};
    }
    return {json_line_sink("script"), json_line_sink("script-error")};
}

}  // namespace

Result<std::unique_ptr<WatchedGame>> WatchedGame::open(const RunRequest& request,
                                                       Afterwards afterwards) {
    debugger::SessionOptions options;
    options.rom = request.rom;
    options.play = play_options_for(request);
    options.symbol_files = request.symbol_files;
    options.scripted = true;
    if (!request.lua.files.empty()) {
        const auto scripts = script_setup(request.lua, script_sinks_for(request));
        if (!scripts) {
            return scripts.error();
        }
        options.scripts = *scripts;
    }
    auto session = debugger::Session::open(options);
    auto gdb = session ? open_gdb(request.gdb) : session.error();
    if (!gdb) {
        return gdb.error();
    }
    std::unique_ptr<WatchedGame> game{new WatchedGame};
    game->session_ = std::move(*session);
    game->gdb_ = std::move(*gdb);
    game->afterwards_ = afterwards;
    game->session_->set_attended(false);
    if (game->gdb_) {
        game->gdb_->attach(game->session_.get());
    }
    return game;
}

const Frame* WatchedGame::next_frame(bool for_scripts_alone) {
    const debugger::ScriptHost* const scripts = session_->scripts();
    const bool ends_with_scripts = for_scripts_alone && scripts != nullptr && !gdb_;
    while (tend_and_go_on(*session_, gdb_.get()) &&
           !(ends_with_scripts && scripts->running_files().empty())) {
        if (!gdb_ && !session_->running()) {
            static_cast<void>(session_->start({}));
        }
        if (const Frame* const frame = gdb_ ? host_turn(*session_, *gdb_) : session_->advance({})) {
            return frame;
        }
    }
    return nullptr;
}

std::optional<Picture> WatchedGame::drawn_over(const Picture& picture) const {
    const debugger::Drawing& drawing = session_->drawing();
    return drawing.shapes().empty() ? std::nullopt : std::optional{drawing.over(picture)};
}

void WatchedGame::end_play() {
    finish_scripts(*session_);
    gdb_.reset();
}

Result<> WatchedGame::start_recording(const std::filesystem::path& file) {
    return session_->start_recording(file, Player::From::TimelineStart);
}

Result<> WatchedGame::store(bool battery_save_too) {
    return battery_save_too ? session_->store() : Result<>{};
}

std::vector<std::string> WatchedGame::take_warnings() {
    std::vector<std::string> warnings;
    for (const debugger::LogEntry& entry : session_->log().entries_after(last_told_)) {
        if (entry.is_warning()) {
            warnings.push_back(entry.text);
        }
    }
    return warnings;
}

Result<> WatchedGame::look_back(const std::function<void(debugger::Past&)>& work) {
    session_->inquire("Check", work);
    while (session_->running()) {
        if (Interruption::requested()) {
            session_->pause();
            return Error{"interrupted"};
        }
        session_->advance({});
    }
    return {};
}

std::optional<std::string> WatchedGame::death_notice() const {
    return afterwards_ == Afterwards::Left ? notice_of_death(player(), session_->alarm())
                                           : std::nullopt;
}

}  // namespace scarab::cli

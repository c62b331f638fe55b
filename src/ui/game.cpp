#include "ui/game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/kept_file.hpp"
#include "debugger/scripting/drawing.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;

Result<Game> Game::open(debugger::SessionOptions options, const Folders& folders) {
    options.play.battery_folder = folders.data / "saves";
    options.projects_folder = folders.data / "projects";
    auto session = debugger::Session::open(options);
    if (!session) {
        return session.error();
    }
    if (options.rom) {
        options.rom = absolute_path(*options.rom);
    }
    Game game;
    game.options_ = std::move(options);
    game.session_ = std::move(*session);
    return game;
}

const Frame* Game::advance(Pads pads) {
    // Buttons of a pad that is not there must neither be recorded nor end a replay.
    std::fill(pads.players.begin() + player().ports().pad_count(), pads.players.end(), Buttons{});
    has_run_ = true;
    last_pads_ = pads;
    ahead_of_revision_.reset();
    return session_->advance(pads);
}

void Game::work() {
    const Moment before = session_->present();
    session_->advance({});
    has_run_ |= session_->present() != before;
}

void Game::look_ahead(int frames) {
    // What scripts draw belongs to the present picture.
    if (frames > 0 && session_->running() && session_->drawing().shapes().empty()) {
        picture_ahead_ = session_->picture_ahead(last_pads_, frames);
        ahead_of_revision_ = session_->revision();
    }
}

bool Game::take_stop() {
    return !session_->running() && std::exchange(has_run_, false);
}

bool Game::take_rewrite() {
    return std::exchange(past_revision_, session_->past_revision()) != session_->past_revision();
}

std::vector<debugger::LogEntry> Game::take_news() {
    return session_->log().entries_after(last_news_);
}

const Picture* Game::picture() const {
    const bool is_ahead = session_->running() && ahead_of_revision_ == session_->revision();
    const Picture& shown = is_ahead ? picture_ahead_ : session_->picture();
    return shown.pixels.empty() ? nullptr : &shown;
}

Result<fs::path> Game::save_screenshot(const Folders& folders) const {
    if (picture() == nullptr) {
        return Error{"The game has not drawn a picture yet"};
    }
    const fs::path file = fresh_file(folders.data / "screenshots", ".png");
    if (const auto written = write_png(file, session().drawing().over(*picture())); !written) {
        return written.error();
    }
    return file;
}

std::string Game::name() const {
    return options_.rom ? short_stem(*options_.rom) : "scarab-sample";
}

fs::path Game::fresh_file(const fs::path& folder, std::string_view extension) const {
    std::error_code reported_by_the_write;
    fs::create_directories(folder, reported_by_the_write);
    fs::path file;
    for (int count = 1; file.empty() || fs::exists(file, reported_by_the_write); ++count) {
        file = folder / fmt::format("{}-{:03}{}", name(), count, extension);
    }
    return file;
}

}  // namespace scarab::ui

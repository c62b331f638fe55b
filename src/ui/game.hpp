// The game in the window: a session, and where it came from.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/folders.hpp"
#include "debugger/session.hpp"

namespace scarab::ui {

class Game {
public:
    // It starts stopped. Its project, and its battery save unless the options name one, are in
    // `folders.data`.
    static Result<Game> open(debugger::SessionOptions options, const Folders& folders);

    // Null if the game stopped before the frame's end.
    const Frame* advance(Pads pads);
    // Until the game moves or stops, `picture` is what the last pads would show in that many
    // frames.
    void look_ahead(int frames);
    // One slice of the session's job.
    void work();
    // True once after each stop. A job that has left the game where it was makes none.
    [[nodiscard]] bool take_stop();
    // True once after the past has been changed or replaced.
    [[nodiscard]] bool take_rewrite();
    // What has been logged since the last call.
    [[nodiscard]] std::vector<debugger::LogEntry> take_news();
    // Returns the name it chose.
    [[nodiscard]] Result<std::filesystem::path> save_screenshot(const Folders& folders) const;
    // Of the ROM's file, without its extension.
    [[nodiscard]] std::string name() const;
    // Such as "NAME-001.png", which no file has. The folder is made if need be.
    [[nodiscard]] std::filesystem::path fresh_file(const std::filesystem::path& folder,
                                                   std::string_view extension) const;

    [[nodiscard]] debugger::Session& session() { return *session_; }
    [[nodiscard]] const debugger::Session& session() const { return *session_; }
    [[nodiscard]] const Player& player() const { return session_->player(); }
    [[nodiscard]] const debugger::SessionOptions& options() const { return options_; }
    // Null before the first frame.
    [[nodiscard]] const Picture* picture() const;

private:
    Game() = default;

    debugger::SessionOptions options_;
    std::unique_ptr<debugger::Session> session_;
    bool has_run_ = false;  // since the last stop was taken
    u64 last_news_ = 0;
    u64 past_revision_ = 0;
    Pads last_pads_{};
    Picture picture_ahead_;
    std::optional<u64> ahead_of_revision_;
};

}  // namespace scarab::ui

// `scarab run`, and the part of it that `scarab check` shares.
#pragma once

#include <functional>

#include "cli/arguments.hpp"
#include "cli/game_files.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::cli {

// A game that nobody is at the pads of.
class Game {
public:
    [[nodiscard]] virtual const Player& player() const = 0;
    // Null once the user, GDB or a script has ended the run, or if that was `for_scripts_alone` and
    // they are done.
    virtual const Frame* next_frame(bool for_scripts_alone) = 0;
    // Of the last frame, if scripts have drawn on it.
    [[nodiscard]] virtual std::optional<Picture> drawn_over(const Picture& /*picture*/) const {
        return std::nullopt;
    }
    // Before the final files are written.
    virtual void end_play() {}
    virtual Result<> start_recording(const std::filesystem::path& file) = 0;
    virtual Result<s64> stop_recording() = 0;
    // Writes a recording when that is due.
    virtual Result<> store(bool battery_save_too) = 0;
    virtual std::vector<std::string> take_warnings() = 0;
    // Does work on its past, unless the user interrupts that.
    virtual Result<> look_back(const std::function<void(debugger::Past&)>& work) = 0;
    // That it has died, unless something better is going to tell of that.
    [[nodiscard]] virtual std::optional<std::string> death_notice() const { return std::nullopt; }

protected:
    ~Game() = default;
};

[[nodiscard]] std::optional<std::string> notice_of_death(
    const Player& player, const std::optional<debugger::Alarm>& alarm);
Result<> check_run_files(const RunRequest& request, std::vector<FileUse> uses = {});
// It draws and mixes only what some file or the benchmark needs.
[[nodiscard]] PlayOptions play_options_for(const RunRequest& request);
void tell_warnings(Game& game);
// Plays the frames, writes the files and prints what `run` prints.
Result<> play(const RunRequest& request, Game& game);

Result<ExitStatus> run(const RunRequest& request);

}  // namespace scarab::cli

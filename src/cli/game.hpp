#pragma once

#include <algorithm>
#include <functional>

#include "debugger/session.hpp"

namespace scarab::debugger {
class Past;
}

namespace scarab::cli {

// A game that nobody is at the pads of.
class Game {
public:
    virtual ~Game() = default;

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
};

[[nodiscard]] std::optional<std::string> notice_of_death(
    const Player& player, const std::optional<debugger::Alarm>& alarm);

// For a player that must outlast it, with no debugger behind it. One that `is_timed` does not even
// notice a crash, since a benchmark is of the emulation alone.
[[nodiscard]] std::unique_ptr<Game> plain_game(Player& player, bool is_timed);

// One failure does not cost the other files.
inline Result<> first_failure(std::initializer_list<Result<>> results) {
    const auto* failed = std::ranges::find_if(results, [](const Result<>& done) { return !done; });
    return failed != results.end() ? *failed : Result<>{};
}

}  // namespace scarab::cli

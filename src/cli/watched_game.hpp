// A game without a window under the debugger, which keeps its past and runs its scripts.
#pragma once

#include "cli/run.hpp"

namespace scarab::cli {

// Nothing stops its game, unless a script waits for that.
Result<std::unique_ptr<debugger::Session>> open_session_for(const RunRequest& request);

class WatchedGame final : public Game {
public:
    // One that is examined afterwards leaves its death to be told then.
    enum class Afterwards : u8 { Examined, Left };

    explicit WatchedGame(debugger::Session& session, Afterwards afterwards = Afterwards::Examined)
        : session_{session}, afterwards_{afterwards} {}

    [[nodiscard]] const Player& player() const override { return session_.player(); }
    const Frame* next_frame(bool for_scripts_alone) override;
    [[nodiscard]] std::optional<Picture> drawn_over(const Picture& picture) const override;
    void end_play() override;
    Result<> start_recording(const std::filesystem::path& file) override;
    Result<s64> stop_recording() override { return session_.stop_recording(); }
    Result<> store(bool battery_save_too) override;
    std::vector<std::string> take_warnings() override;
    Result<> look_back(const std::function<void(debugger::Past&)>& work) override;
    [[nodiscard]] std::optional<std::string> death_notice() const override;

private:
    debugger::Session& session_;
    Afterwards afterwards_;
    u64 last_told_ = 0;
};

}  // namespace scarab::cli

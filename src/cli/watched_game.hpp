// A game without a window under the debugger, which keeps its past and runs its scripts.
#pragma once

#include "cli/run.hpp"

namespace scarab::cli {

class WatchedGame final : public Game {
public:
    // One that is examined afterwards leaves its death to be told then.
    enum class Afterwards : u8 { Examined, Left };

    // Nothing stops it, unless a script waits for that or GDB is there.
    static Result<std::unique_ptr<WatchedGame>> open(const RunRequest& request,
                                                     Afterwards afterwards);

    [[nodiscard]] debugger::Session& session() { return *session_; }

    [[nodiscard]] const Player& player() const override { return session_->player(); }
    const Frame* next_frame(bool for_scripts_alone) override;
    [[nodiscard]] std::optional<Picture> drawn_over(const Picture& picture) const override;
    void end_play() override;
    Result<> start_recording(const std::filesystem::path& file) override;
    Result<s64> stop_recording() override { return session_->stop_recording(); }
    Result<> store(bool battery_save_too) override;
    std::vector<std::string> take_warnings() override;
    Result<> look_back(const std::function<void(debugger::Past&)>& work) override;
    [[nodiscard]] std::optional<std::string> death_notice() const override;

private:
    WatchedGame() = default;

    std::unique_ptr<debugger::Session> session_;
    std::unique_ptr<debugger::Guest> gdb_;  // or null
    Afterwards afterwards_ = Afterwards::Examined;
    u64 last_told_ = 0;
};

}  // namespace scarab::cli

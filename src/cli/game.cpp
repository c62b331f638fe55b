#include "cli/game.hpp"

#include <fmt/core.h>

#include "cli/interruption.hpp"
#include "debugger/past/job.hpp"
#include "debugger/past/past.hpp"
#include "debugger/running/notes.hpp"
#include "player/playhead.hpp"

namespace scarab::cli {

namespace {

// Keeps only what the watchdog needs.
class CrashWatch final : public Follower {
public:
    [[nodiscard]] std::optional<debugger::Alarm> alarm() const { return notes_.watchdog.alarm(); }
    void watch(Player& player) {
        player_ = &player;
        player.playhead().follow(*this);
    }

private:
    [[nodiscard]] const Attention& attention() const override { return attention_; }
    bool holds_at(const Event& /*event*/) override { return false; }
    void flowed(Processor cpu, const FlowEvent& event) override {
        notes_.follow(cpu, event, player_->machine());
    }
    void run_ended(const Machine& machine) override { notes_.run_ended(machine); }
    [[nodiscard]] std::any notes() const override { return notes_; }
    void restore_notes(const std::any& notes) override { notes_ = debugger::Notes::in(notes); }

    const Player* player_ = nullptr;
    debugger::Notes notes_;
    Attention attention_{.scope = Attention::Scope::M68kFlow, .buses = {}};
};

class PlainGame final : public Game {
public:
    PlainGame(Player& player, bool is_timed) : player_{player} {
        if (!is_timed) {
            watch_.watch(player);
        }
    }

    [[nodiscard]] const Player& player() const override { return player_; }
    const Frame* next_frame(bool /*for_scripts_alone*/) override {
        return Interruption::requested() ? nullptr : &player_.next_frame({});
    }
    Result<> start_recording(const std::filesystem::path& file) override {
        return player_.start_recording(file, Player::From::TimelineStart);
    }
    Result<s64> stop_recording() override { return player_.stop_recording(); }
    Result<> store(bool battery_save_too) override {
        return first_failure({player_.store_recording(),
                              battery_save_too ? player_.store_battery_save() : Result<>{}});
    }
    std::vector<std::string> take_warnings() override { return player_.take_warnings(); }
    Result<> look_back(const std::function<void(debugger::Past&)>& work) override {
        const debugger::SymbolTable no_symbols;
        debugger::Job job{"", [&](debugger::Job& self) {
                              debugger::Past past{player_.playhead(), {}, no_symbols, &self};
                              work(past);
                          }};
        while (job.advance()) {
            if (Interruption::requested()) {
                return Error{"interrupted"};
            }
        }
        return {};
    }
    [[nodiscard]] std::optional<std::string> death_notice() const override {
        return notice_of_death(player_, watch_.alarm());
    }

private:
    Player& player_;
    CrashWatch watch_;
};

}  // namespace

std::optional<std::string> notice_of_death(const Player& player,
                                           const std::optional<debugger::Alarm>& alarm) {
    if (const auto lock_up = player.lock_up()) {
        return "the console locked up. " + *lock_up;
    }
    return alarm ? std::optional{fmt::format("frame {}: {} \"scarab check\" tells why.",
                                             alarm->frame, alarm->summary)}
                 : std::nullopt;
}

std::unique_ptr<Game> plain_game(Player& player, bool is_timed) {
    return std::make_unique<PlainGame>(player, is_timed);
}

}  // namespace scarab::cli

// What the window holds and what each action does to it. It draws nothing and opens no device.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "base/folders.hpp"
#include "ui/actions.hpp"
#include "ui/game.hpp"
#include "ui/notices.hpp"
#include "ui/play/deck.hpp"
#include "ui/settings.hpp"
#include "ui/window.hpp"
#include "ui/workspace/desk.hpp"
#include "ui/workspace/forms.hpp"
#include "ui/workspace/inquiries.hpp"

namespace scarab::ui {

enum class Dialog : u8 {
    None,
    FileBrowser,
    Keys,
    Settings,
    GoTo,
    Question,
    Breakpoint,
    States,
    Cheats,
    LoadAnyway
};

enum class SettingsPage : u8 { Controls, Picture, Time };

// What the file browser is open for.
struct Errand {
    enum class Kind : u8 {
        OpenRom,
        LockOn,
        LockOnPatch,
        LoadSymbols,
        LoadBytes,
        LoadState,
        PlayDemo
    };

    Kind kind = Kind::OpenRom;
    Location where{};  // of the bytes, or the space of the symbols

    [[nodiscard]] std::optional<Loadable::Kind> loadable() const {
        return kind == Kind::LoadState  ? std::optional{Loadable::Kind::State}
               : kind == Kind::PlayDemo ? std::optional{Loadable::Kind::Demo}
                                        : std::nullopt;
    }
};

class Frontend {
public:
    static Result<Frontend> start(const Launch& launch, const Folders& folders);

    void perform(Action action);
    [[nodiscard]] bool can(Action action) const;
    // Whether its menu item has a tick.
    [[nodiscard]] bool is_on(Action action) const;

    // No ROM means the sample. A failure becomes a notice and leaves the running game alone.
    void open(const std::optional<std::filesystem::path>& rom);
    // A ROM, or the game's symbols, state or demo.
    void take_dropped(const std::filesystem::path& file);
    // The file browser's choice.
    void take_chosen(const std::filesystem::path& file);

    // Those of the game, or of the next ones while there is none.
    [[nodiscard]] const GameChoices& choices() const;
    // Switches the game on again, and keeps the change for it from then on.
    void choose(const std::function<void(GameChoices&)>& change);
    template <typename Value>
    void choose(std::optional<Value> GameChoices::*choice, const std::optional<Value>& value) {
        choose([&](GameChoices& all) { all.*choice = value; });
    }
    [[nodiscard]] Ports ports() const;
    [[nodiscard]] LowPass low_pass() const { return options_.low_pass.value_or(settings.low_pass); }
    void set_low_pass(LowPass chosen);

    // Where the debugger offers to export to: beside the ROM, with its name and then `ending`.
    [[nodiscard]] std::filesystem::path export_path(std::string_view ending) const;
    void browse(Errand wanted);
    void ask(Question asked);
    void edit_breakpoint(BreakpointForm form);
    // Shows a failure as a notice.
    template <typename Value>
    void report(const Result<Value>& result) {
        if (!result) {
            notices.warn("debugger", result.error().message);
        }
    }

    // The alarm, unless it has been dismissed or examined.
    [[nodiscard]] std::optional<debugger::Alarm> banner() const;
    void dismiss_banner();
    // These start a job, whose findings go to the Autopsy or the Answers panel.
    void start_autopsy();
    void inquire(Inquiry inquiry, const debugger::Holder& subject);
    void ask_who_drew(int x, int y);
    // Any other long work, whose progress that panel shows. `work` runs while the window waits.
    void start_job(const char* panel, std::string title, std::function<void(debugger::Past&)> work);
    // The same, for work that leaves nothing to look at in this moment. A running game then runs
    // on.
    void start_chore(const char* panel, std::string title,
                     std::function<void(debugger::Past&)> work);
    // Takes the game to that moment and shows `code`. The focus stays.
    void travel_to(const debugger::Site& site, Location code);

    // A job is the session's long work, during which the game stands still.
    [[nodiscard]] bool has_job() const { return game && game->session().progress(); }
    // Nothing unless the job is for that panel.
    [[nodiscard]] std::optional<debugger::Progress> progress_for(std::string_view panel) const;
    // Does at least one slice of it.
    void work_until(Seconds deadline);
    void cancel_job();

    // Call before drawing: it follows a stop, and makes notices of what the session has logged.
    void catch_up();
    // Writes the game's files and the settings where they have changed.
    void store();
    [[nodiscard]] bool has_unsaved_progress() const { return storing_fails_; }
    [[nodiscard]] Result<> finish();

    // Pausing and the debugger's stop are one state: the session is not running.
    [[nodiscard]] bool is_running() const {
        return game && game->session().running() && !has_job();
    }
    [[nodiscard]] bool is_debugging() const { return debugging_; }
    [[nodiscard]] std::string window_title() const;
    [[nodiscard]] bool wants_to_quit() const { return quit_; }
    // Rises whenever `game` is replaced.
    [[nodiscard]] int power_ons() const { return power_ons_; }
    [[nodiscard]] float sound_gain() const;

    Folders folders;
    Settings settings;
    Notices notices;
    std::optional<Game> game;
    Dialog dialog = Dialog::None;
    SettingsPage settings_page = SettingsPage::Controls;
    Errand errand;
    Question question;
    BreakpointForm breakpoint_form;
    Desk desk;
    Deck deck;
    bool fast_forward = false;
    std::string standstill;  // in place of "Paused", where GDB or an editor is the cause

private:
    Frontend() = default;

    void adopt(Game opened);
    bool replace_game(const debugger::SessionOptions& options);
    [[nodiscard]] bool may_drop_game();
    void quit();
    void take_screenshot();
    void show_settings(SettingsPage page);
    void change_volume(int change);
    void set_interface_size(int percent);
    Result<> store_game();
    Result<> store_settings();
    void tend_scripts();
    void load_layout();

    // In frontend_console.cpp.
    [[nodiscard]] debugger::SessionOptions with_settings(debugger::SessionOptions options);
    bool switch_on_again(const debugger::SessionOptions& options);
    [[nodiscard]] bool has_tmss() const { return options_.tmss.value_or(settings.tmss); }
    void toggle_tmss();

    // In frontend_debugging.cpp.
    void perform_in_debugger(Action action);
    [[nodiscard]] bool can_in_debugger(Action action) const;
    // Makes notices of what the session has logged, and tells whether one is a warning.
    bool show_news();
    void set_debugging(bool debugging);
    void run(debugger::Goal goal);
    void pause_or_run();
    void toggle_breakpoint();
    Result<> load_symbols(const std::filesystem::path& file, Space space);

    // In frontend_past.cpp.
    void offer_autopsy();
    void save_autopsy();
    void return_to_present();
    void show_findings(const char* panel);

    PlayOptions options_;            // the choices that last from game to game
    debugger::ScriptSetup scripts_;  // with no files, for the next game
    Settings stored_settings_;
    std::optional<debugger::Alarm> dismissed_;
    std::string awaiting_job_;  // the panel that the last job was started for, until it ends
    bool runs_on_after_job_ = false;
    bool storing_fails_ = false;
    bool storing_settings_fails_ = false;
    bool warned_of_loss_ = false;
    bool debugging_ = false;
    bool quit_ = false;
    int power_ons_ = 0;
    u64 log_notices_ = 0;
};

// The same game from power-on, which must not replace what has been recorded.
[[nodiscard]] debugger::SessionOptions switched_on_again(debugger::SessionOptions options);
[[nodiscard]] const char* device_label(PortDevice device);
// Such as "Europe 50 Hz · 6 buttons".
[[nodiscard]] std::string describe_console(const Player& player);

}  // namespace scarab::ui

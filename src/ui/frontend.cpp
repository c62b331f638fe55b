#include "ui/frontend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "ui/panels/registry.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;

namespace {

constexpr const char* settings_name = "settings.json";
constexpr int volume_step = 10;
constexpr int interface_step = 25;

// A demo, a state, a board, patches, cheats and a battery file belong to the game they were named
// with.
PlayOptions console_choices(const PlayOptions& options) {
    PlayOptions kept;
    kept.region = options.region;
    kept.pad = options.pad;
    kept.ports = options.ports;
    kept.fm = options.fm;
    kept.tmss = options.tmss;
    kept.low_pass = options.low_pass;
    kept.power_on = options.power_on;
    return kept;
}

}  // namespace

Result<Frontend> Frontend::start(const Launch& launch, const Folders& folders) {
    Frontend frontend;
    frontend.folders = folders;
    frontend.options_ = console_choices(launch.options);
    frontend.scripts_.make_host = launch.scripts.make_host;
    const auto loaded = load_settings(folders.config / settings_name);
    if (loaded) {
        frontend.settings = *loaded;
    } else {
        frontend.notices.warn("settings", loaded.error().message);
    }
    frontend.stored_settings_ = frontend.settings;
    frontend.load_layout();
    if (launch.rom || launch.sample) {
        auto opened = Game::open(frontend.with_settings({.rom = launch.rom,
                                                         .play = launch.options,
                                                         .record = launch.record,
                                                         .symbol_files = launch.symbol_files,
                                                         .projects_folder = {},
                                                         .scripts = launch.scripts}),
                                 folders);
        if (opened) {
            frontend.debugging_ = launch.debug;
            frontend.adopt(std::move(*opened));
        } else if (launch.always_opens) {
            frontend.notices.warn("game", opened.error().message);
        } else {
            // No window will show the notice.
            return loaded ? opened.error()
                          : Error{opened.error().message + "; also " + loaded.error().message};
        }
    }
    return frontend;
}

void Frontend::perform(Action action) {
    if (!can(action)) {
        return;
    }
    switch (action) {
        case Action::Open: browse({}); break;
        case Action::PlaySample: open(std::nullopt); break;
        case Action::CloseGame:
            if (may_drop_game()) {
                static_cast<void>(unload_deck(*this));
                show_news();
                set_debugging(false);
                game.reset();
            }
            break;
        case Action::Screenshot: take_screenshot(); break;
        case Action::Quit: quit(); break;
        case Action::Pause: pause_or_run(); break;
        case Action::AdvanceFrame:
            desk.keep_focus();
            run({debugger::Goal::Kind::Frames});
            break;
        case Action::FastForward: fast_forward = !fast_forward; break;
        case Action::Reset:
            game->session().reset();
            if (!debugging_) {
                run({});
            }
            notices.tell("game", "Reset");
            break;
        case Action::PowerCycle: switch_on_again(game->options()); break;
        case Action::RegionAuto: choose(&GameChoices::region, {}); break;
        case Action::RegionUs: choose(&GameChoices::region, {Region::Us}); break;
        case Action::RegionJapan: choose(&GameChoices::region, {Region::Japan}); break;
        case Action::RegionEurope: choose(&GameChoices::region, {Region::Europe}); break;
        case Action::PadAuto: choose(&GameChoices::pad, {}); break;
        case Action::PadThreeButton: choose(&GameChoices::pad, {PadKind::ThreeButton}); break;
        case Action::PadSixButton: choose(&GameChoices::pad, {PadKind::SixButton}); break;
        case Action::Tmss: toggle_tmss(); break;
        case Action::KeyboardAsPlayer2:
            settings.keyboard_is_player_2 = !settings.keyboard_is_player_2;
            notices.tell("keyboard", fmt::format("The first set of keys is player {}'s",
                                                 settings.keyboard_is_player_2 ? 2 : 1));
            break;
        case Action::ControlSettings: show_settings(SettingsPage::Controls); break;
        case Action::PictureSettings: show_settings(SettingsPage::Picture); break;
        case Action::TimeSettings: show_settings(SettingsPage::Time); break;
        case Action::Mute:
            settings.muted = !settings.muted;
            notices.tell("volume", settings.muted ? "Sound off" : "Sound on");
            break;
        case Action::Louder: change_volume(volume_step); break;
        case Action::Quieter: change_volume(-volume_step); break;
        case Action::FullScreen: settings.full_screen = !settings.full_screen; break;
        case Action::LargerInterface:
            set_interface_size(settings.interface_size + interface_step);
            break;
        case Action::SmallerInterface:
            set_interface_size(settings.interface_size - interface_step);
            break;
        case Action::NormalInterface: set_interface_size(100); break;
        case Action::ShowKeys: dialog = dialog == Dialog::Keys ? Dialog::None : Dialog::Keys; break;
        default:
            is_deck_action(action) ? perform_on_deck(*this, action) : perform_in_debugger(action);
            break;
    }
}

bool Frontend::can(Action action) const {
    switch (action) {
        case Action::PlaySample: return Player::has_sample();
        case Action::CloseGame:
        case Action::Screenshot:
        case Action::Pause:
        case Action::AdvanceFrame:
        case Action::FastForward:
        case Action::Reset:
        case Action::PowerCycle:
        case Action::Debugger:
        case Action::Autopsy:
        case Action::LoadSymbols: return game.has_value();
        default:
            return is_deck_action(action) ? game && can_on_deck(*this, action)
                   : workspace_of(action) ? game.has_value()
                                          : can_in_debugger(action);
    }
}

bool Frontend::is_on(Action action) const {
    switch (action) {
        case Action::Pause: return game && !is_running();
        case Action::Debugger: return debugging_;
        case Action::FastForward: return game && fast_forward;
        case Action::RegionAuto: return !choices().region;
        case Action::RegionUs: return choices().region == Region::Us;
        case Action::RegionJapan: return choices().region == Region::Japan;
        case Action::RegionEurope: return choices().region == Region::Europe;
        case Action::PadAuto: return !choices().pad;
        case Action::PadThreeButton: return choices().pad == PadKind::ThreeButton;
        case Action::PadSixButton: return choices().pad == PadKind::SixButton;
        case Action::KeyboardAsPlayer2: return settings.keyboard_is_player_2;
        case Action::Tmss: return has_tmss();
        case Action::Mute: return settings.muted;
        case Action::FullScreen: return settings.full_screen;
        default:
            return (debugging_ && action == action_for(desk.workspace())) ||
                   (game && is_deck_action(action) && is_on_deck(*this, action));
    }
}

void Frontend::open(const std::optional<fs::path>& rom) {
    debugger::SessionOptions options;
    options.rom = rom;
    options.play = options_;
    options.scripts = scripts_;
    if (game && rom && game->options().rom && is_same_file(*rom, *game->options().rom)) {
        options = switched_on_again(game->options());
    }
    if (replace_game(options)) {
        notices.tell("game", game->player().title());
    }
}

Result<> Frontend::store_game() {
    if (!game) {
        return {};
    }
    const Result<> session = game->session().store();
    const Result<> cheats = deck.cheat_list.store();
    if (const auto warning = deck.cheat_list.take_warning()) {
        notices.warn("cheats", *warning);
    }
    return session ? cheats : session;
}

void Frontend::store() {
    const Result<> stored = store_game();
    if (!stored && !storing_fails_) {
        notices.warn("storing", "The game cannot be saved. " + stored.error().message);
    } else if (stored && storing_fails_ && game) {
        notices.tell("storing", "The game is saved again");
    }
    storing_fails_ = !stored;
    warned_of_loss_ = warned_of_loss_ && storing_fails_;
    const Result<> saved = store_settings();
    if (!std::exchange(storing_settings_fails_, !saved) && !saved) {
        notices.warn("settings", "The settings are not saved. " + saved.error().message);
    }
}

Result<> Frontend::finish() {
    // A failure that a notice has told is not told again.
    const Result<> last_try = store_settings();
    const Result<> settings_saved = storing_settings_fails_ ? Result<>{} : last_try;
    debugger::ScriptHost* const scripts = game ? game->session().scripts() : nullptr;
    if (scripts != nullptr) {
        scripts->stop_all();
    }
    const Result<> recorded = unload_deck(*this);
    const Result<> stored = store_game();
    if (const int status = scripts != nullptr ? scripts->exit_status().value_or(0) : 0;
        status != 0 && stored && recorded) {
        return Error{fmt::format("a script ended with status {}", status)};
    }
    return !stored ? stored : !recorded ? recorded : settings_saved;
}

void Frontend::tend_scripts() {
    if (debugger::ScriptHost* const scripts = game->session().scripts()) {
        scripts->tend();
        quit_ = quit_ || scripts->exit_status();
    }
}

float Frontend::sound_gain() const {
    // The ear hears ratios: squaring makes the steps sound about even.
    const float volume = settings.muted ? 0 : static_cast<float>(settings.volume) / 100;
    return volume * volume;
}

void Frontend::adopt(Game opened) {
    static_cast<void>(unload_deck(*this));
    show_news();
    game = std::move(opened);
    load_deck(*this);
    if (const auto& rom = game->options().rom) {
        settings.remember_rom(*rom);
    }
    dialog = Dialog::None;
    fast_forward = storing_fails_ = warned_of_loss_ = false;
    ++power_ons_;
    dismissed_.reset();
    desk.forget_places();
    set_debugging(debugging_);
}

bool Frontend::replace_game(const debugger::SessionOptions& options) {
    // Saving comes first, since the new session may read the same battery file and project.
    if (!may_drop_game()) {
        return false;
    }
    debugger::SessionOptions next = with_settings(options);
    // The same game keeps the save and the scripts that it has now.
    if (game && game->options().rom == options.rom) {
        next.play.last_battery_file = game->player().battery_file();
        if (const debugger::ScriptHost* const scripts = game->session().scripts()) {
            next.scripts.files = scripts->running_files();
        }
    }
    auto opened = Game::open(std::move(next), folders);
    if (!opened) {
        notices.warn("game", opened.error().message);
        return false;
    }
    adopt(std::move(*opened));
    return true;
}

// Progress that cannot be saved is given up only at the second asking.
bool Frontend::may_drop_game() {
    const Result<> stored = store_game();
    if (stored || warned_of_loss_) {
        return true;
    }
    storing_fails_ = warned_of_loss_ = true;
    notices.warn("storing", fmt::format("The game cannot be saved. {}\nAsk again to go on without "
                                        "saving.",
                                        stored.error().message));
    return false;
}

// A warning that the last save brings would go with the window.
void Frontend::quit() {
    show_news();
    quit_ = may_drop_game() && !show_news();
}

void Frontend::take_screenshot() {
    if (const auto file = game->save_screenshot(folders)) {
        notices.tell("screenshot", "Saved " + folders.abbreviate(*file));
    } else {
        notices.warn("screenshot", file.error().message);
    }
}

void Frontend::show_settings(SettingsPage page) {
    dialog = Dialog::Settings;
    settings_page = page;
}

void Frontend::change_volume(int change) {
    settings.volume = std::clamp(settings.volume + change, 0, 100);
    settings.muted = false;
    notices.tell("volume", fmt::format("Volume {}%", settings.volume));
}

void Frontend::set_interface_size(int percent) {
    settings.interface_size =
        std::clamp(percent, Settings::smallest_interface, Settings::largest_interface);
    notices.tell("interface", fmt::format("Interface size {}%", settings.interface_size));
}

void Frontend::load_layout() {
    for (const Workspace workspace : all_workspaces) {
        const auto stored = settings.workspaces.find(stored_name(workspace));
        Layout layout =
            stored != settings.workspaces.end() ? stored->second : usual_layout(workspace);
        layout.repair(known_panels(), usual_layout(workspace));
        desk.set_layout(workspace, std::move(layout));
    }
    desk.focus_on(desk.layout.shows(panel_name::source) ? panel_name::source
                                                        : panel_name::disassembly);
}

Result<> Frontend::store_settings() {
    // An untouched layout is not stored, so that it can gain from a better usual one.
    for (const Workspace workspace : all_workspaces) {
        if (const Layout layout = desk.lasting_layout(workspace);
            layout == usual_layout(workspace)) {
            settings.workspaces.erase(stored_name(workspace));
        } else {
            settings.workspaces[stored_name(workspace)] = layout;
        }
    }
    if (settings == stored_settings_) {
        return {};
    }
    const auto saved = save_settings(folders.config / settings_name, settings, stored_settings_);
    if (!saved) {
        return saved.error();
    }
    stored_settings_ = settings;
    if (*saved) {
        notices.warn("settings", **saved);
    }
    return {};
}

}  // namespace scarab::ui

#include "ui/views/menu_bar.hpp"

#include <fmt/core.h>

#include <functional>

#include "base/text.hpp"
#include "cartridge/board.hpp"
#include "ui/panels/sound_errands.hpp"
#include "ui/views/controls.hpp"

namespace scarab::ui {

namespace {

void items(Frontend& frontend, std::initializer_list<Action> actions) {
    for (const Action action : actions) {
        if (ImGui::MenuItem(action_label(action), shortcut_name(action).c_str(),
                            frontend.is_on(action), frontend.can(action))) {
            frontend.perform(action);
        }
    }
}

// The action of a recording stops it too.
void recording_item(Frontend& frontend, Action action, const char* to_stop) {
    if (ImGui::MenuItem(frontend.is_on(action) ? to_stop : action_label(action),
                        shortcut_name(action).c_str(), false, frontend.can(action))) {
        frontend.perform(action);
    }
}

void note(std::string_view text) {
    label(text, Font::Small, colour::muted);
}

// One of a game's choices, which is left to the game until the user makes it.
template <typename Value>
void choice_item(Frontend& frontend, const char* text, std::optional<Value> GameChoices::*choice,
                 const std::optional<Value>& value) {
    if (ImGui::MenuItem(text, nullptr, frontend.choices().*choice == value)) {
        frontend.choose(choice, value);
    }
}

void board_items(Frontend& frontend) {
    note(fmt::format("It has the board {}", frontend.game->player().board_name()));
    choice_item(frontend, "As the game asks", &GameChoices::board, {});
    for (const cartridge::Board& board : cartridge::all_boards()) {
        const std::string name{board.name};
        choice_item(frontend, name.c_str(), &GameChoices::board, {name});
        if (ImGui::IsItemHovered()) {
            show_tip(board.description);
        }
    }
}

void lock_on_items(Frontend& frontend) {
    const GameChoices choices = frontend.choices();
    note(choices.lock_on ? elided(printable(choices.lock_on->filename().string()), points(300))
                         : "For Sonic & Knuckles");
    if (ImGui::MenuItem("Lock on a second ROM…")) {
        frontend.browse({Errand::Kind::LockOn});
    }
    if (ImGui::MenuItem("Patch ROM, which Sonic 2 needs first…", nullptr,
                        choices.lock_on_patch.has_value())) {
        frontend.browse({Errand::Kind::LockOnPatch});
    }
    if (ImGui::MenuItem("Take it off", nullptr, false, choices.lock_on || choices.lock_on_patch)) {
        frontend.choose([](GameChoices& all) { all.lock_on = all.lock_on_patch = std::nullopt; });
    }
}

void port_items(Frontend& frontend, const Ports& ports, std::size_t port) {
    for (std::size_t index = 0; index < port_device_names.size(); ++index) {
        const auto device = static_cast<PortDevice>(index);
        if (ImGui::MenuItem(device_label(device), nullptr, ports.devices[port] == device)) {
            const Ports chosen = ports.with(port, device);
            frontend.choose(&GameChoices::ports,
                            chosen == Ports{} ? std::nullopt : std::optional{chosen});
        }
    }
}

void recent_items(Frontend& frontend) {
    const auto recent = frontend.settings.recent_roms;  // opening one reorders the list
    int id = 0;
    for (const std::filesystem::path& rom : recent) {
        if (list_row(id++, Icon::Cartridge, printable(rom.stem().string()),
                     frontend.folders.abbreviate(rom.parent_path() / ""), false, points(340))) {
            frontend.open(rom);
            ImGui::CloseCurrentPopup();
        }
    }
    ImGui::Spacing();
    if (ImGui::MenuItem("Clear this list")) {
        frontend.settings.recent_roms.clear();
    }
}

void file_menu(Frontend& frontend) {
    items(frontend, {Action::Open});
    if (ImGui::BeginMenu("Recent", !frontend.settings.recent_roms.empty())) {
        recent_items(frontend);
        ImGui::EndMenu();
    }
    items(frontend, {Action::PlaySample, Action::CloseGame});
    ImGui::Separator();
    items(frontend, {Action::Screenshot});
    recording_item(frontend, Action::RecordVideo, "Stop the video");
    items(frontend, {Action::RecordLosslessVideo, Action::BlendVideo});
    ImGui::Separator();
    items(frontend, {Action::Quit});
}

void console_menu(Frontend& frontend) {
    using enum Action;
    items(frontend, {Pause, AdvanceFrame, FastForward, Rewind});
    ImGui::Separator();
    items(frontend, {Reset, PowerCycle});
    ImGui::Separator();
    items(frontend, {Cheats, TimeSettings});
    ImGui::Separator();
    note("Region (restarts the game)");
    items(frontend, {RegionAuto, RegionUs, RegionJapan, RegionEurope});
    ImGui::Separator();
    note("Hardware (restarts the game)");
    if (ImGui::BeginMenu("Cartridge board", frontend.game.has_value())) {
        board_items(frontend);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Lock-on", frontend.game.has_value())) {
        lock_on_items(frontend);
        ImGui::EndMenu();
    }
    items(frontend, {Tmss});
}

void states_menu(Frontend& frontend) {
    using enum Action;
    note(fmt::format("Slot {} (the keys 1 to 9 choose)", frontend.deck.slot));
    items(frontend, {SaveState, LoadState, UndoSave, UndoLoad});
    ImGui::Separator();
    items(frontend, {ShowStates, SaveStateFile, LoadStateFile});
}

void demos_menu(Frontend& frontend) {
    using enum Action;
    items(frontend, {SaveDemo, RecordFromPowerOn});
    recording_item(frontend, RecordFromNow, "Stop recording");
    ImGui::Separator();
    items(frontend, {PlayDemo, TakeOver, RecordOn});
    ImGui::Separator();
    items(frontend, {Overlay});
}

void debug_menu(Frontend& frontend) {
    using enum Action;
    items(frontend, {Debugger, Autopsy, SaveAutopsy, LoadSymbols});
    ImGui::Separator();
    items(frontend,
          {Continue, StepOver, StepInto, StepOut, RunToCursor, StepCycle, StepLine, StepFrame});
    if (ImGui::BeginMenu("Backwards", frontend.is_debugging())) {
        items(frontend, {ReverseContinue, ReverseNext, StepBack, ReverseFinish, ReturnToPresent});
        ImGui::EndMenu();
    }
    items(frontend, {SwitchCpu});
    ImGui::Separator();
    items(frontend, {ToggleBreakpoint, NewBreakpoint});
    ImGui::Separator();
    items(frontend, {GoTo, GoToPc, GoBack, GoForward, TypeCommand});
}

void input_menu(Frontend& frontend, const PadInput& input) {
    const Ports ports = frontend.ports();
    for (std::size_t player = 0; player < ports.pad_count(); ++player) {
        const Slot start{pad_of_keys(player, frontend.settings.keyboard_is_player_2),
                         Device::Keyboard, Button::Start};
        const bool has_keys = frontend.settings.bindings.at(start) != no_source;
        std::string devices = has_keys ? "keyboard" : "no controller";
        if (const auto controller = input.controller(player)) {
            devices = (has_keys ? "keyboard, " : "") + controller->name;
        }
        note(elided(fmt::format("Player {}: {}", player + 1, devices), points(380)));
    }
    items(frontend, {Action::KeyboardAsPlayer2, Action::ControlSettings});
    ImGui::Separator();
    note("Pads (restarts the game)");
    items(frontend, {Action::PadAuto, Action::PadThreeButton, Action::PadSixButton});
    ImGui::Separator();
    note("Ports (restarts the game)");
    for (const std::size_t port : {0, 1}) {
        const std::string title =
            fmt::format("Port {0}: {1}###port{0}", port + 1, device_label(ports.devices[port]));
        if (ImGui::BeginMenu(title.c_str())) {
            port_items(frontend, ports, port);
            ImGui::EndMenu();
        }
    }
}

void channel_items(debugger::Session& session) {
    const SoundChannels muted = session.muted();
    for (unsigned channel = 0; channel < sound_channel_count; ++channel) {
        if (ImGui::MenuItem(debugger::sound::channel_titles[channel], nullptr, !muted[channel])) {
            session.set_muted(muted ^ debugger::sound::just(channel));
        }
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Hear all", nullptr, false, muted.any())) {
        session.set_muted({});
    }
}

void sound_log_items(Frontend& frontend) {
    using debugger::sound::LogFormat;
    const auto whole =
        frontend.game ? debugger::sound::played_stretch(frontend.game->player(), {}, {}) : Error{};
    for (const auto& [format, text] : {std::pair{LogFormat::Vgm, "Save the sound so far as VGM…"},
                                       {LogFormat::Wav, "Save the sound so far as WAV…"}}) {
        if (ImGui::MenuItem(text, nullptr, false, static_cast<bool>(whole))) {
            ask_to_save_sound(frontend, format, *whole);
        }
    }
}

void sound_menu(Frontend& frontend, bool has_sound) {
    if (!has_sound) {
        note("There is no sound device");
    }
    ImGui::SetNextItemWidth(points(200));
    if (ImGui::SliderInt("##volume", &frontend.settings.volume, 0, 100, "Volume %d%%",
                         ImGuiSliderFlags_NoInput)) {
        frontend.settings.muted = false;
    }
    items(frontend, {Action::Louder, Action::Quieter, Action::Mute});
    if (ImGui::BeginMenu("Channels", frontend.game.has_value())) {
        channel_items(frontend.game->session());
        ImGui::EndMenu();
    }
    ImGui::Separator();
    sound_log_items(frontend);
    ImGui::Separator();
    note("Low-pass filter");
    for (const auto& [filter, text] :
         {std::pair{LowPass::Model1, "Model 1, warm"}, std::pair{LowPass::Model2, "Model 2"},
          std::pair{LowPass::None, "None, bright"}}) {
        if (ImGui::MenuItem(text, nullptr, frontend.low_pass() == filter)) {
            frontend.set_low_pass(filter);
        }
    }
    ImGui::Separator();
    note("FM chip (restarts the game)");
    choice_item(frontend, "As the game asks", &GameChoices::fm, {});
    choice_item(frontend, "YM2612, early consoles", &GameChoices::fm, {ym2612::Model::Ym2612});
    choice_item(frontend, "YM3438, later consoles", &GameChoices::fm, {ym2612::Model::Ym3438});
}

void view_menu(Frontend& frontend) {
    items(frontend, {Action::FullScreen, Action::PictureSettings});
    ImGui::Separator();
    note(fmt::format("Interface size: {}%", frontend.settings.interface_size));
    items(frontend, {Action::LargerInterface, Action::SmallerInterface, Action::NormalInterface});
    ImGui::Separator();
    note("The debugger's workspaces");
    for (const Workspace workspace : all_workspaces) {
        items(frontend, {action_for(workspace)});
    }
    items(frontend, {Action::ResetLayout});
}

void draw_workspace_switch(Frontend& frontend) {
    const Box bar{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    Strip strip{anchored({ImGui::GetCursorScreenPos().x + points(30), bar.at(0, 0.5F).y}, {0, 0.5F},
                         {bar.size.x, std::min(control_height(), bar.size.y - points(2))})};
    for (const Workspace workspace : all_workspaces) {
        const Action action = action_for(workspace);
        const ButtonLook look{.text = action_label(action),
                              .tip = fmt::format("This workspace ({})", shortcut_name(action)),
                              .lit = frontend.is_on(action)};
        if (flat_button(stored_name(workspace), look, strip.take_left(look.width()))) {
            frontend.perform(action);
        }
    }
    ImGui::SetCursorScreenPos(strip.rest().corner);
    ImGui::Dummy({});
}

void paint_status(const Frontend& frontend, bool has_sound) {
    if (!frontend.game) {
        return;
    }
    const char* sound = !has_sound ? "No sound · " : frontend.settings.muted ? "Muted · " : "";
    const Box bar{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    float end = bar.size.x - points(12);
    const FontScope small{Font::Small};
    const auto paint = [&](const std::string& text, ImU32 ink) {
        if (const float room = end - ImGui::GetCursorPosX(); !text.empty() && room > points(20)) {
            const std::string shown = elided(text, room);
            paint_text(*ImGui::GetWindowDrawList(), {end, bar.at(1, 0.5F).y}, {1, 0.5F}, ink,
                       shown);
            end -= text_size(shown).x + points(14);
        }
    };
    paint(frontend.has_unsaved_progress() ? "Not saved" : "", colour::red);
    paint(debugger::sound::muting_text(frontend.game->session().muted()), colour::gold);
    paint(sound + describe_console(frontend.game->player()), colour::muted);
}

}  // namespace

float MenuBar::draw(Frontend& frontend, const PadInput& input, bool has_sound) {
    is_open_ = false;
    if (!ImGui::BeginMainMenuBar()) {
        return 0;
    }
    struct Menu {
        const char* name;
        std::function<void()> draw_items;
    };
    const auto menus = std::to_array<Menu>({
        {"File", [&] { file_menu(frontend); }},
        {"Console", [&] { console_menu(frontend); }},
        {"States", [&] { states_menu(frontend); }},
        {"Demos", [&] { demos_menu(frontend); }},
        {"Debug", [&] { debug_menu(frontend); }},
        {"Input", [&] { input_menu(frontend, input); }},
        {"Sound", [&] { sound_menu(frontend, has_sound); }},
        {"View", [&] { view_menu(frontend); }},
        {"Help", [&] { items(frontend, {Action::ShowKeys}); }},
    });
    if (const auto wanted = std::exchange(wanted_, std::nullopt)) {
        ImGui::OpenPopup(menus[*wanted].name);
    }
    for (std::size_t index = 0; index < menus.size(); ++index) {
        if (!ImGui::BeginMenu(menus[index].name)) {
            continue;
        }
        is_open_ = true;
        const bool has_arrows = ImGui::IsWindowFocused() && !ImGui::IsAnyItemActive();
        menus[index].draw_items();
        // ImGui alone would close this menu without opening its neighbour.
        const int step = key_step(ImGuiKey_LeftArrow, ImGuiKey_RightArrow);
        if (step != 0 && has_arrows && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
            wanted_ = (index + menus.size() + step) % menus.size();
        }
        ImGui::EndMenu();
    }
    if (frontend.game && frontend.is_debugging()) {
        draw_workspace_switch(frontend);
    }
    paint_status(frontend, has_sound);
    const float height = ImGui::GetWindowHeight();
    ImGui::EndMainMenuBar();
    return height;
}

}  // namespace scarab::ui

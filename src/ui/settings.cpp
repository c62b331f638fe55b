#include "ui/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/kept_file.hpp"
#include "base/text.hpp"
#include "cartridge/board.hpp"
#include "formats/symbols/words.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

constexpr int format_version = 1;
constexpr std::size_t size_limit = 1 << 20;
constexpr int largest_window = 16384;
constexpr int deepest_layout = 32;
constexpr int most_run_ahead = 4;
constexpr int fewest_megabytes = 16;
constexpr int most_megabytes = 16384;

int number(const json& object, const char* key, int otherwise, int low, int high) {
    return static_cast<int>(std::clamp<double>(object.value<double>(key, otherwise), low, high));
}

// What makes no sense becomes an empty pane, which `Layout::repair` removes.
Layout layout_from(const json& object, int depth = 0) {
    Layout layout;
    if (!object.is_object() || depth > deepest_layout) {
        return layout;
    }
    for (const auto& [key, value] : object.items()) {
        if (key == "share" && value.is_number()) {
            layout.share = std::clamp(value.get<double>(), 0.01, 1.0);
        } else if (key == "front" && value.is_string()) {
            layout.front = value;
        } else if ((key == "columns" || key == "rows") && value.is_array()) {
            layout.kind = key == "rows" ? Layout::Kind::Rows : Layout::Kind::Columns;
            for (const json& part : value) {
                layout.parts.push_back(layout_from(part, depth + 1));
            }
        } else if (key == "tabs" && layout.kind == Layout::Kind::Pane) {
            for (const json& tab : value) {
                layout.tabs.push_back(tab.is_string() ? tab.get<std::string>() : "");
            }
        }
    }
    if (layout.parts.empty()) {
        layout.kind = Layout::Kind::Pane;
    } else {
        layout.front.clear();
    }
    return layout;
}

json json_of(const Layout& layout) {
    json object;
    object["share"] = layout.share;
    if (layout.kind == Layout::Kind::Pane) {
        object["tabs"] = layout.tabs;
        object["front"] = layout.front;
    }
    for (const Layout& part : layout.parts) {
        object[layout.kind == Layout::Kind::Rows ? "rows" : "columns"].push_back(json_of(part));
    }
    return object;
}

std::string player_key(std::size_t player) {
    return fmt::format("player_{}", player + 1);
}

constexpr std::array device_keys{std::pair{Device::Keyboard, "keyboard"},
                                 std::pair{Device::Controller, "controller"}};
constexpr std::array picture_keys{std::pair{&PictureOptions::integer_scaling, "integer_scaling"},
                                  std::pair{&PictureOptions::square_pixels, "square_pixels"},
                                  std::pair{&PictureOptions::border, "border"},
                                  std::pair{&PictureOptions::composite, "composite"}};
constexpr std::array lock_on_keys{std::pair{&GameChoices::lock_on, "lock_on"},
                                  std::pair{&GameChoices::lock_on_patch, "lock_on_patch"}};

// A button that is left out, or whose source is unknown, keeps its default.
Bindings bindings_from(const json& object) {
    Bindings bindings;
    for (const std::size_t player : all_players) {
        const json stored = object.value(player_key(player), json::object());
        bindings.controllers[player] = stored.value("controller_name", "");
        for (const auto& [device, key] : device_keys) {
            const json names = stored.value(key, json::object());
            for (const Button button : all_buttons) {
                const Slot slot{player, device, button};
                const std::string name =
                    names.value(button_name(button), stored_name(device, bindings.at(slot)));
                if (const auto source = source_named(device, name); source || name.empty()) {
                    bindings.bind(slot, source.value_or(no_source));
                }
            }
        }
    }
    return bindings;
}

json json_of(const Bindings& bindings) {
    json object;
    for (const std::size_t player : all_players) {
        json& stored = object[player_key(player)];
        stored["controller_name"] = bindings.controllers[player];
        for (const auto& [device, key] : device_keys) {
            for (const Button button : all_buttons) {
                stored[key][button_name(button)] =
                    stored_name(device, bindings.at({player, device, button}));
            }
        }
    }
    return object;
}

// A value that is not known is left to the game.
GameChoices game_choices_from(const json& object) {
    GameChoices choices;
    for (const Region region : all_regions) {
        choices.region =
            object.value("region", "") == region_code(region) ? region : choices.region;
    }
    for (const PadKind pad : {PadKind::ThreeButton, PadKind::SixButton}) {
        choices.pad = object.value("pad", 0) == button_count(pad) ? pad : choices.pad;
    }
    if (const auto ports = Ports::parse(object.value("ports", ""))) {
        choices.ports = *ports;
    }
    choices.fm = model_named(object.value("fm", ""));
    if (const std::string board = object.value("board", ""); cartridge::parse_board(board)) {
        choices.board = board;
    }
    for (const auto& [file, key] : lock_on_keys) {
        if (object.contains(key)) {
            choices.*file = object.value(key, "");
        }
    }
    return choices;
}

json json_of(const GameChoices& choices) {
    json object = json::object();
    const auto put = [&](const char* key, const auto& choice, const auto& stored) {
        if (choice) {
            object[key] = std::invoke(stored, *choice);
        }
    };
    put("region", choices.region, region_code);
    put("pad", choices.pad, button_count);
    put("ports", choices.ports, &Ports::text);
    put("fm", choices.fm, ym2612::model_name);
    put("board", choices.board, std::identity{});
    for (const auto& [file, key] : lock_on_keys) {
        put(key, choices.*file, [](const fs::path& path) { return path.string(); });
    }
    return object;
}

// Throws where a value has the wrong type.
Settings settings_from(const json& object) {
    Settings settings;
    settings.volume = number(object, "volume", settings.volume, 0, 100);
    settings.muted = object.value("muted", settings.muted);
    settings.interface_size = number(object, "interface_size", settings.interface_size,
                                     Settings::smallest_interface, Settings::largest_interface);
    settings.window_width = number(object, "window_width", 0, 0, largest_window);
    settings.window_height = number(object, "window_height", 0, 0, largest_window);
    settings.full_screen = object.value("full_screen", settings.full_screen);
    settings.keyboard_is_player_2 =
        object.value("keyboard_is_player_2", settings.keyboard_is_player_2);
    settings.last_folder = object.value("last_folder", "");
    for (const std::string& rom : object.value("recent_roms", std::vector<std::string>{})) {
        if (settings.recent_roms.size() < Settings::most_recent_roms) {
            settings.recent_roms.emplace_back(rom);
        }
    }
    settings.debugger_width = number(object, "debugger_width", 0, 0, largest_window);
    settings.debugger_height = number(object, "debugger_height", 0, 0, largest_window);
    if (const auto found = object.find("workspaces"); found != object.end() && found->is_object()) {
        for (const auto& [name, layout] : found->items()) {
            settings.workspaces[name] = layout_from(layout);
        }
    }
    settings.run_ahead = number(object, "run_ahead", 0, 0, most_run_ahead);
    settings.rewind_megabytes = number(object, "rewind_megabytes", settings.rewind_megabytes,
                                       fewest_megabytes, most_megabytes);
    settings.bindings = bindings_from(object.value("controls", json::object()));
    for (const auto& [option, key] : picture_keys) {
        settings.picture.*option = object.value("picture", json::object()).value(key, false);
    }
    if (const auto* name = std::ranges::find(low_pass_names, object.value("filter", ""));
        name != low_pass_names.end()) {
        settings.low_pass = static_cast<LowPass>(name - low_pass_names.begin());
    }
    settings.tmss = object.value("tmss", settings.tmss);
    for (const auto& [rom, choices] : object.value("games", std::map<std::string, json>{})) {
        settings.games[rom] = game_choices_from(choices);
    }
    return settings;
}

json json_of(const Settings& settings) {
    json object;
    object["version"] = format_version;
    object["volume"] = settings.volume;
    object["muted"] = settings.muted;
    object["interface_size"] = settings.interface_size;
    object["window_width"] = settings.window_width;
    object["window_height"] = settings.window_height;
    object["full_screen"] = settings.full_screen;
    object["keyboard_is_player_2"] = settings.keyboard_is_player_2;
    object["last_folder"] = settings.last_folder.string();
    object["recent_roms"] =
        std::vector<std::string>(settings.recent_roms.begin(), settings.recent_roms.end());
    object["debugger_width"] = settings.debugger_width;
    object["debugger_height"] = settings.debugger_height;
    object["workspaces"] = object["games"] = json::object();
    for (const auto& [name, layout] : settings.workspaces) {
        object["workspaces"][name] = json_of(layout);
    }
    object["run_ahead"] = settings.run_ahead;
    object["rewind_megabytes"] = settings.rewind_megabytes;
    object["controls"] = json_of(settings.bindings);
    for (const auto& [option, key] : picture_keys) {
        object["picture"][key] = settings.picture.*option;
    }
    object["filter"] = low_pass_names[static_cast<std::size_t>(settings.low_pass)];
    object["tmss"] = settings.tmss;
    for (const auto& [rom, choices] : settings.games) {
        object["games"][rom] = json_of(choices);
    }
    return object;
}

void carry_members(const json& before, const json& now, json& target) {
    for (const auto& [key, value] : now.items()) {
        if (before.value(key, json{}) != value) {
            target[key] = value;
        }
    }
    for (const auto& [key, value] : before.items()) {
        if (!now.contains(key)) {
            target.erase(key);
        }
    }
}

// `other`, with what has changed from `before` to `own`. Each game, workspace and recent ROM is a
// setting of its own.
json merged_settings(Settings own, const Settings& before, const Settings& other) {
    if (own.recent_roms != before.recent_roms) {
        own.recent_roms = merged(own.recent_roms, before.recent_roms, other.recent_roms);
        own.recent_roms.resize(std::min(own.recent_roms.size(), Settings::most_recent_roms));
    }
    const json old = json_of(before);
    const json now = json_of(own);
    const json others = json_of(other);
    json whole = others;
    carry_members(old, now, whole);
    for (const char* key : {"games", "workspaces"}) {
        carry_members(old[key], now[key], whole[key] = others[key]);
    }
    return whole;
}

// Without the library's number for it.
std::string cause_of(const json::exception& error) {
    constexpr std::size_t longest = 160;
    std::string_view text = error.what();
    take_field(text, "]");
    return printable(trimmed(text).substr(0, longest));
}

Result<Settings> read_settings(const fs::path& file) {
    const auto text = read_text_file(file, size_limit);
    if (!text) {
        return text.error();
    }
    json object;
    try {
        // Copying a value recurses. Each level of a layout is an object and an array.
        object = json::parse(*text, [](int depth, json::parse_event_t, const json&) {
            return depth <= 3 * deepest_layout;
        });
    } catch (const json::exception& error) {
        return file_error(file, "not valid JSON: " + cause_of(error));
    }
    if (!object.contains("version") || !object["version"].is_number()) {
        return file_error(file, R"(not a settings file: "version" must be a number)");
    }
    if (object["version"] != format_version) {
        return file_error(
            file, fmt::format("it has version {}, but this Scarab reads version {}{}",
                              object["version"].dump(), format_version,
                              object["version"] > format_version ? advice_on_newer_file : ""));
    }
    // One by one, since the library's error does not name the key.
    for (const auto& [key, value] : object.items()) {
        try {
            settings_from(json::object({{key, value}}));
        } catch (const json::exception& error) {
            return file_error(file, fmt::format("in {}: {}", quoted_excerpt(key), cause_of(error)));
        }
    }
    return settings_from(object);
}

}  // namespace

void Settings::remember_rom(const fs::path& rom) {
    if (!symbol_words::is_utf8(rom.string())) {
        return;
    }
    std::erase(recent_roms, rom);
    recent_roms.insert(recent_roms.begin(), rom);
    recent_roms.resize(std::min(recent_roms.size(), most_recent_roms));
    last_folder = rom.parent_path();
}

Result<Settings> load_settings(const fs::path& file) {
    std::optional<std::string> warning;
    const auto settings = read_kept_file(file, read_settings, warning);
    if (!settings || warning) {
        return settings ? Error{*warning} : settings.error();
    }
    return settings->value_or(Settings{});
}

Result<std::optional<std::string>> save_settings(const fs::path& file, const Settings& settings,
                                                 const Settings& before) {
    const platform::FolderLock lock = lock_folder_of(file);
    std::optional<std::string> warning;
    const auto on_disk = read_kept_file(file, read_settings, warning);
    if (!on_disk) {
        return on_disk.error();
    }
    const std::string text = merged_settings(settings, before, on_disk->value_or(before))
                                 .dump(4, ' ', false, json::error_handler_t::replace);
    if (const Result<> written = write_file(file, bytes_of(text + '\n')); !written) {
        return written.error();
    }
    return warning;
}

}  // namespace scarab::ui

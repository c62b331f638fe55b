#include "ui/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"

namespace scarab::ui {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

constexpr int format_version = 1;
constexpr std::size_t size_limit = 1 << 20;
constexpr int largest_window = 16384;

int number(const json& object, const char* key, int otherwise, int low, int high) {
    return static_cast<int>(std::clamp<double>(object.value<double>(key, otherwise), low, high));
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
    return settings;
}

Result<Settings> read_settings(const fs::path& file) {
    const auto bytes = read_file(file, size_limit);
    if (!bytes) {
        return bytes.error();
    }
    try {
        const json object = json::parse(text_of(*bytes));
        if (object.at("version") != format_version) {
            return file_error(file, "written by another version of Scarab");
        }
        return settings_from(object);
    } catch (const json::exception&) {
        return file_error(file, "not a valid settings file");
    }
}

}  // namespace

void Settings::remember_rom(const fs::path& rom) {
    std::erase(recent_roms, rom);
    recent_roms.insert(recent_roms.begin(), rom);
    recent_roms.resize(std::min(recent_roms.size(), most_recent_roms));
    last_folder = rom.parent_path();
}

Result<Settings> load_settings(const fs::path& file) {
    std::error_code failure;
    if (!fs::exists(file, failure)) {
        return Settings{};
    }
    auto settings = read_settings(file);
    if (settings) {
        return settings;
    }
    fs::path aside;
    for (int count = 1; aside.empty() || fs::exists(aside, failure); ++count) {
        aside = fmt::format("{}.unread-{}", file.string(), count);
    }
    fs::rename(file, aside, failure);
    if (failure) {
        return settings;
    }
    return Error{
        fmt::format("{}. It is kept as {}.", settings.error().message, aside.filename().string())};
}

Result<> save_settings(const fs::path& file, const Settings& settings) {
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

    std::error_code reported_by_the_write;
    fs::create_directories(file.parent_path(), reported_by_the_write);
    const std::string text = object.dump(4, ' ', false, json::error_handler_t::replace) + '\n';
    return write_file(file, bytes_of(text));
}

}  // namespace scarab::ui

// The command line, as values.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/demo.hpp"
#include "cli/guests.hpp"
#include "cli/lua.hpp"
#include "cli/unpack.hpp"
#include "player/player.hpp"
#include "ui/window.hpp"

namespace scarab::cli {

// A script may ask for any other.
enum class ExitStatus : int { Done = 0, Failed = 1, WrongUsage = 2, Died = 3, OutOfStep = 4 };

struct WindowRequest : ui::Launch {
    LuaRequest lua;
    std::optional<GdbRequest> gdb;
};

struct RunRequest {
    std::filesystem::path rom;
    PlayOptions options;
    std::vector<std::filesystem::path> symbol_files;
    LuaRequest lua;
    std::optional<GdbRequest> gdb;
    std::optional<s64> frames;  // absent only with a demo, a script or GDB
    std::optional<std::filesystem::path> record;
    std::multimap<s64, std::filesystem::path> pngs;
    std::optional<std::filesystem::path> hashes;
    std::optional<std::filesystem::path> wav;
    std::optional<std::filesystem::path> vgm;
    std::optional<std::filesystem::path> ram;
    std::optional<std::filesystem::path> video;
    bool blend = false;
    std::optional<std::filesystem::path> save_state;
    bool bench = false;
    bool json = false;
};

struct CheckRequest : RunRequest {
    bool strict = false;
    std::optional<std::filesystem::path> report;  // the demo's name
};

// A -x or a --script.
struct CommandSource {
    std::string text;
    bool is_file = false;
};

struct DebugRequest {
    std::optional<std::filesystem::path> rom;  // none means the sample cartridge
    PlayOptions options;
    std::vector<std::filesystem::path> symbol_files;
    std::optional<std::filesystem::path> record;
    LuaRequest lua{.files = {}, .failure_stops_game = true};
    std::vector<CommandSource> commands;  // with none, standard input is read
    std::optional<GdbRequest> gdb;
    bool json = false;
};

struct DapRequest {};

struct InfoRequest {
    std::filesystem::path rom;
    GameChoices choices;
    bool json = false;
};

struct SymbolsRequest {
    std::filesystem::path file;
    bool json = false;
};

// An `ExitStatus` means that help, the version or a usage error has been printed.
using Request =
    std::variant<WindowRequest, RunRequest, CheckRequest, DebugRequest, DapRequest, InfoRequest,
                 SymbolsRequest, DemoInfoRequest, DemoConvertRequest, UnpackRequest, ExitStatus>;

[[nodiscard]] Request parse_arguments(int argc, const char* const* argv);
// Those that every command takes that starts a ROM.
[[nodiscard]] Result<WindowRequest> parse_game_options(std::vector<std::string> words);

}  // namespace scarab::cli

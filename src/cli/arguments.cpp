#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/text.hpp"
#include "cartridge/board.hpp"
#include "cli/converter_arguments.hpp"
#include "cli/generate/generate.hpp"
#include "cli/option_kinds.hpp"

namespace scarab::cli {

namespace {

constexpr s64 most_frames = 1'000'000'000;

void add_start_options(CLI::App& app, PlayOptions& options) {
    const auto set_power_on = [&](const std::string& text) {
        options.power_on = PowerOn::parse(text);
        if (!options.power_on) {
            throw CLI::ValidationError{
                "--power-on",
                fmt::format("{} is not zero, random or random:SEED", quoted_excerpt(text))};
        }
    };
    const auto add_cheat = [&](const std::string& code) {
        const auto cheat = parse_cheat(code);
        if (!cheat) {
            throw CLI::ValidationError{"--cheat", cheat.error().message};
        }
        options.cheats.push_back(*cheat);
    };
    app.add_option_function<std::string>("--power-on", set_power_on, "What memory holds at first")
        ->type_name("zero|random[:SEED]");
    add_repeatable(
        app, "--patch", [&](const std::string& file) { options.patches.emplace_back(file); },
        "An IPS or BPS patch, applied in memory")
        ->type_name("FILE");
    add_repeatable(app, "--cheat", add_cheat, "A Game Genie or Action Replay code")
        ->type_name("CODE");
    add_path(app, "--state", options.state, "Start from a save state");
    add_path(app, "--demo", options.demo, "Replay a demo: Scarab's, GMV, BK2 or plain input");
    app.add_flag("--force", options.force, "Take a demo or state that names another game");
}

void add_console_options(CLI::App& app, PlayOptions& options) {
    std::vector<std::pair<std::string, std::optional<Region>>> regions{{"auto", std::nullopt}};
    for (const Region region : all_regions) {
        regions.emplace_back(region_code(region), region);
    }
    add_choice(app, "--region", options.region, regions,
               "The console's region; auto is what the demo or the game asks for");
    add_choice(app, "--pad", options.pad,
               {{"auto", std::nullopt}, {"3", PadKind::ThreeButton}, {"6", PadKind::SixButton}},
               "Buttons on every pad; auto is 6 where the game or the demo asks for that");
    const auto set_ports = [&](const std::string& text) {
        const auto ports = Ports::parse(to_lower(text));
        if (!ports) {
            throw CLI::ValidationError{"--ports", ports.error().message};
        }
        options.ports = *ports;
    };
    app.add_option_function<std::string>(
           "--ports", set_ports,
           fmt::format("What is plugged in: {}", fmt::join(port_device_names, ", ")))
        ->type_name("DEVICE[,DEVICE]");
    add_choice(app, "--fm", options.fm,
               {{"auto", std::nullopt},
                {"ym2612", ym2612::Model::Ym2612},
                {"ym3438", ym2612::Model::Ym3438}},
               "The FM chip; auto is ym2612 unless the game is known to need the other");
    std::vector<std::pair<std::string, std::optional<LowPass>>> filters;
    filters.reserve(low_pass_names.size());
    for (const std::string_view name : low_pass_names) {
        filters.emplace_back(name, static_cast<LowPass>(filters.size()));
    }
    add_choice(app, "--filter", options.low_pass, filters, "The sound's low-pass filter");
    app.add_flag_callback(
        "--tmss", [&] { options.tmss = true; }, "A console that insists on the SEGA write");
}

void add_cartridge_options(CLI::App& app, GameChoices& choices) {
    const auto set_board = [&](const std::string& text) {
        const auto board = cartridge::parse_board(to_lower(text));
        if (!board && to_lower(text) != "auto") {
            throw CLI::ValidationError{"--board", board.error().message};
        }
        choices.board = board ? std::optional{to_lower(text)} : std::nullopt;
    };
    app.add_option_function<std::string>("--board", set_board,
                                         "The cartridge's board, in place of the detected one")
        ->type_name("NAME");
    CLI::Option* lock_on =
        add_path(app, "--lock-on", choices.lock_on, "The ROM in the slot of Sonic & Knuckles");
    add_path(app, "--lock-on-patch", choices.lock_on_patch, "Its patch ROM for Sonic 2")
        ->needs(lock_on);
}

void add_lua_options(CLI::App& app, LuaRequest& lua) {
    constexpr u32 longest_timeout = 86'400;
    const auto set_timeout = [&](const std::string& text) {
        double seconds = 0;
        if (!CLI::detail::lexical_cast(text, seconds) ||
            !(seconds >= 0 && seconds <= longest_timeout)) {
            throw CLI::ValidationError{"--lua-timeout",
                                       fmt::format("{} is not a number from 0 to {}",
                                                   quoted_excerpt(text), longest_timeout)};
        }
        lua.timeout = seconds;
    };
    add_repeatable(
        app, "--lua", [&](const std::string& file) { lua.files.emplace_back(file); },
        "Run a Lua script")
        ->type_name("FILE");
    app.add_flag("--lua-unsafe", lua.unsafe,
                 "Let scripts use the shell, native modules and any file");
    app.add_option_function<std::string>(
           "--lua-timeout", set_timeout,
           "How long a script may work in one frame; 5 by default, 0 for ever")
        ->type_name("SECONDS");
}

void add_gdb_option(CLI::App& app, std::optional<GdbRequest>& gdb) {
    const auto set_place = [&](const std::string& text) {
        gdb = {whole_number<u16>(text)};
        if (!gdb->port && text != "-") {
            throw CLI::ValidationError{
                "--gdb",
                fmt::format("{} is neither a port from 0 to 65535 nor -", quoted_excerpt(text))};
        }
    };
    app.add_option_function<std::string>(
           "--gdb", set_place,
           "Wait for GDB on a port of 127.0.0.1, or on standard input and output")
        ->type_name("PORT|-");
}

// For every request that starts a ROM.
void add_game_options(CLI::App& app, auto& request) {
    PlayOptions& options = request.options;
    add_console_options(app, options);
    add_cartridge_options(app, options);
    add_path(app, "--sram", options.battery_file, "The battery save to read and write")
        ->check([](const std::string& name) {
            return std::string{name == "-" ? "needs a file, not standard output" : ""};
        });
    add_start_options(app, options);
    add_path(app, "--record", request.record, "Record a demo");
    add_repeatable(
        app, "--symbols", [&](const std::string& file) { request.symbol_files.emplace_back(file); },
        "A map, listing or ELF file")
        ->type_name("FILE");
    add_lua_options(app, request.lua);
    add_gdb_option(app, request.gdb);
}

// Always decimal, so that a leading zero is harmless.
s64 parse_frame(const std::string& option, std::string_view text) {
    const auto frame = whole_number<s64>(text);
    if (!frame || *frame < 0 || *frame > most_frames) {
        throw CLI::ValidationError{option, fmt::format("{} is not a number from 0 to {}",
                                                       quoted_excerpt(text), most_frames)};
    }
    return *frame;
}

void add_pngs(RunRequest& request, const std::vector<std::string>& wishes) {
    for (const std::string& wish : wishes) {
        const std::size_t colon = wish.find(':');
        if (colon == std::string::npos || colon + 1 == wish.size()) {
            throw CLI::ValidationError{"--png",
                                       fmt::format("{} is not FRAME:FILE", quoted_excerpt(wish))};
        }
        request.pngs.emplace(parse_frame("--png", wish.substr(0, colon)), wish.substr(colon + 1));
    }
}

void switch_off(FastPaths& paths, const std::string& name) {
    if (name == "all") {
        paths = FastPaths::none();
    } else if (name == "wait-loops") {
        paths.wait_loops = false;
    } else if (name == "blocks") {
        paths.blocks = false;
    } else if (name == "vectors") {
        paths.vectors = false;
    } else {
        throw CLI::ValidationError{
            "--no-fast-path",
            fmt::format("{} is not wait-loops, blocks, vectors or all", quoted_excerpt(name))};
    }
}

void add_run_options(CLI::App& run, RunRequest& request) {
    add_path(run, "ROM", request.rom, "The game")->required();
    run.add_option_function<std::string>(
           "--frames",
           [&](const std::string& text) { request.frames = parse_frame("--frames", text); },
           "How many frames to run; by default a demo's length, or until scripts and GDB are done")
        ->type_name("N");
    add_game_options(run, request);
    run.add_option_function<std::vector<std::string>>(
           "--png", [&](const std::vector<std::string>& wishes) { add_pngs(request, wishes); },
           "Save a frame's picture, counting from 0; repeatable")
        ->type_name("FRAME:FILE")
        ->allow_extra_args(false);
    add_path(run, "--hashes", request.hashes, "Write a hash of each picture; - is standard output");
    add_path(run, "--wav", request.wav, "Write the sound, at the FM chip's rate");
    add_path(run, "--vgm", request.vgm, "Write a log of the sound chips: .vgm or .vgz");
    add_path(run, "--ram", request.ram, "Write the 64 KB of work RAM at the end");
    CLI::Option* video =
        add_path(run, "--video", request.video, "Write picture and sound: .mkv, .avi or .mp4");
    run.add_flag("--blend", request.blend, "Blend each pair of the video's frames into one")
        ->needs(video);
    add_path(run, "--save-state", request.save_state, "Write a save state at the end");
    run.add_flag("--bench", request.bench, "Print frames per second of CPU time");
    add_repeatable(
        run, "--no-fast-path",
        [&](const std::string& name) { switch_off(request.options.fast_paths, to_lower(name)); },
        "Do without one: slower, with the same result")
        ->type_name("wait-loops|blocks|vectors|all");
    run.add_flag("--json", request.json, "Print the result as JSON");
    run.callback([&] {
        if (!request.frames && !request.options.demo && request.lua.files.empty() && !request.gdb) {
            throw CLI::RequiredError{"--frames or --demo"};
        }
    });
}

CLI::App* add_run(CLI::App& app, RunRequest& request) {
    CLI::App& run = *app.add_subcommand("run", "Run a ROM without a window, as fast as it goes");
    add_run_options(run, request);
    return &run;
}

CLI::App* add_check(CLI::App& app, CheckRequest& request) {
    CLI::App& check = *app.add_subcommand("check", "Run a ROM, and explain a crash or a hang");
    add_run_options(check, request);
    check.add_flag("--strict", request.strict, "Exit with 3 on warnings too");
    add_path(check, "--report", request.report, "Save a demo, and the report beside it");
    return &check;
}

CLI::App* add_debug(CLI::App& app, DebugRequest& request) {
    CLI::App& debug = *app.add_subcommand("debug", "Debug a ROM in the terminal, or by a script");
    CLI::Option* rom = add_path(debug, "ROM", request.rom, "The game");
    CLI::Option* sample =
        debug.add_flag("--sample")->description("Debug the sample cartridge")->excludes(rom);
    add_repeatable(
        debug, "-x",
        [&](const std::string& line) {
            request.commands.push_back({line, false});
        },
        "Run a command, and exit after the last")
        ->type_name("COMMAND");
    add_repeatable(
        debug, "--script",
        [&](const std::string& file) {
            request.commands.push_back({file, true});
        },
        "The same for each line of a file")
        ->type_name("FILE");
    add_game_options(debug, request);
    debug.add_flag("--json", request.json, "Print one JSON object for each command");
    debug.callback([rom, sample] {
        if (rom->empty() && sample->empty()) {
            throw CLI::RequiredError{"ROM or --sample"};
        }
    });
    return &debug;
}

CLI::App* add_info(CLI::App& app, InfoRequest& request) {
    CLI::App& info =
        *app.add_subcommand("info", "Show a ROM's header, checksum, board and save memory");
    add_path(info, "ROM", request.rom, "The game")->required();
    add_cartridge_options(info, request.choices);
    info.add_flag("--json", request.json, "Print the result as JSON");
    return &info;
}

CLI::App* add_symbols(CLI::App& app, SymbolsRequest& request) {
    CLI::App& symbols = *app.add_subcommand("symbols", "List the symbols in a file, by address");
    add_path(symbols, "FILE", request.file, "A map, listing or ELF file")->required();
    symbols.add_flag("--json", request.json, "Print each symbol as JSON");
    return &symbols;
}

}  // namespace

Result<WindowRequest> parse_game_options(std::vector<std::string> words) {
    CLI::App app;
    app.set_help_flag();
    WindowRequest request;
    app.add_flag("--debug", request.debug);
    add_game_options(app, request);
    std::ranges::reverse(words);  // as CLI11 takes them
    try {
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return Error{printable(error.what())};
    }
    return request;
}

Request parse_arguments(int argc, const char* const* argv) {
    CLI::App app{"Scarab, a Sega Genesis / Mega Drive emulator", "scarab"};
    app.set_version_flag("--version", "scarab " SCARAB_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(34);

    WindowRequest window;
    CLI::Option* rom = add_path(app, "ROM", window.rom, "The game to play in a window");
    app.add_flag("--sample", window.sample, "Play the sample cartridge")->excludes(rom);
    app.add_flag("--debug", window.debug, "Start stopped, in the debugger");
    app.add_flag("--always-open", window.always_opens,
                 "If the game cannot be opened, say why in the window");
    add_game_options(app, window);
    const std::vector<CLI::Option*> window_options = app.get_options();

    RunRequest run_request;
    CheckRequest check_request;
    DebugRequest debug_request;
    InfoRequest info_request;
    SymbolsRequest symbols_request;
    CLI::App* run = add_run(app, run_request);
    CLI::App* check = add_check(app, check_request);
    CLI::App* debug = add_debug(app, debug_request);
    CLI::App* dap =
        app.add_subcommand("dap", "Debug from an editor, by the Debug Adapter Protocol");
    CLI::App* info = add_info(app, info_request);
    CLI::App* symbols = add_symbols(app, symbols_request);
    DemoInfoRequest demo_info_request;
    DemoConvertRequest demo_convert_request;
    CLI::App& demo = *app.add_subcommand("demo", "Show or convert a demo")->require_subcommand(1);
    CLI::App* demo_info = add_demo_info(demo, demo_info_request);
    CLI::App* demo_convert = add_demo_convert(demo, demo_convert_request);
    UnpackRequest unpack_request;
    CLI::App* unpack = add_unpack(app, unpack_request);
    add_generate(app);

    try {
        app.parse(argc, argv);
        for (const CLI::Option* option : window_options) {
            if (!app.get_subcommands().empty() && !option->empty()) {
                throw CLI::ValidationError{option->get_name(), "must come after the command"};
            }
        }
        if ((window.gdb || !window.lua.files.empty()) && !window.rom && !window.sample) {
            throw CLI::ValidationError{window.gdb ? "--gdb" : "--lua", "needs a ROM or --sample"};
        }
    } catch (const CLI::Success& done) {
        app.exit(done);
        return ExitStatus::Done;
    } catch (const CLI::ParseError& error) {
        // A mistyped command passes for the ROM, and the parser blames what follows it.
        std::error_code ignored;
        const bool mistyped = !rom->empty() && !app.remaining().empty() &&
                              !std::filesystem::exists(rom->results().front(), ignored);
        fmt::print(stderr, "scarab: {} (see --help)\n",
                   mistyped
                       ? quoted_excerpt(rom->results().front()) + " is neither a command nor a file"
                       : printable(error.what()));
        return ExitStatus::WrongUsage;
    }

    if (run->parsed()) {
        return run_request;
    }
    if (check->parsed()) {
        return check_request;
    }
    if (debug->parsed()) {
        return debug_request;
    }
    if (dap->parsed()) {
        return DapRequest{};
    }
    if (demo_info->parsed()) {
        return demo_info_request;
    }
    if (demo_convert->parsed()) {
        return demo_convert_request;
    }
    if (unpack->parsed()) {
        return unpack_request;
    }
    if (symbols->parsed()) {
        return symbols_request;
    }
    return info->parsed() ? Request{info_request} : Request{window};
}

}  // namespace scarab::cli

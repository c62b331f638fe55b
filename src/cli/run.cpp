#include "cli/run.hpp"

#include <fmt/core.h>

#include <ctime>

#include "cli/captures.hpp"
#include "cli/interruption.hpp"
#include "cli/json_line.hpp"
#include "cli/watched_game.hpp"
#include "debugger/symbols/discovery.hpp"
#include "machine/machine.hpp"

namespace scarab::cli {

namespace {

// Times the emulation alone, without hashing and files.
struct Measurements {
    std::clock_t cpu_time = 0;
    std::clock_t slowest_frame = 0;
    u64 samples = 0;
    int audio_peak = 0;

    const Frame* play(Game& game, bool for_scripts_alone) {
        const std::clock_t start = std::clock();
        const Frame* const frame = game.next_frame(for_scripts_alone);
        if (frame == nullptr) {
            return nullptr;
        }
        samples += frame->sound.size();
        for (const StereoSample sample : frame->sound) {
            audio_peak = std::max({audio_peak, std::abs(sample.left), std::abs(sample.right)});
        }
        const std::clock_t taken = std::clock() - start;
        cpu_time += taken;
        slowest_frame = std::max(slowest_frame, taken);
        return frame;
    }
};

void report(const RunRequest& request, const Game& game, s64 frames, const Measurements& measured) {
    const Player& player = game.player();
    const double seconds = static_cast<double>(measured.cpu_time) / CLOCKS_PER_SEC;
    const double fps = seconds > 0 ? static_cast<double>(frames) / seconds : 0;
    const auto lock_up = player.lock_up();
    if (request.json) {
        nlohmann::ordered_json result{{"frames", frames}, {"lock_up", nullptr}};
        if (lock_up) {
            result["lock_up"] = *lock_up;
        }
        if (request.options.demo) {
            const auto departure = player.departure_frame();
            result["out_of_step"] = departure ? nlohmann::ordered_json(*departure) : nullptr;
        }
        if (request.bench) {
            result.update(
                {{"fps", fps},
                 {"cpu_s", seconds},
                 {"slowest_frame_s", static_cast<double>(measured.slowest_frame) / CLOCKS_PER_SEC},
                 {"native_fps", player.frame_rate()},
                 {"pictures", frames},
                 {"samples", measured.samples},
                 {"audio_peak", measured.audio_peak}});
        }
        print_json_line(result);
        return;
    }
    if (const auto notice = game.death_notice()) {
        fmt::print(stderr, "scarab: {}\n", *notice);
    }
    if (request.bench) {
        fmt::print(
            "fps={:.1f} frames={} cpu_s={:.3f} native_fps={:.3f} pictures={} samples={} "
            "audio_peak={}\n",
            fps, frames, seconds, player.frame_rate(), frames, measured.samples,
            measured.audio_peak);
    }
}

Result<> check_symbol_files(const RunRequest& request, const Player& player) {
    for (const std::filesystem::path& path : request.symbol_files) {
        const auto file = read_symbol_file(path);
        if (!file) {
            return file.error();
        }
        const auto misfit = debugger::misfit(*file, player.machine().rom().file());
        for (const std::string& warning : {file->warning, misfit.value_or("")}) {
            if (!warning.empty()) {
                fmt::print(stderr, "scarab: {}\n", warning);
            }
        }
    }
    return {};
}

Result<> write_final_files(const RunRequest& request, Game& game, Captures& captures) {
    const Player& player = game.player();
    const auto recorded = player.recording() ? game.stop_recording() : Result<s64>{0};
    return first_failure(
        {game.store(true), captures.finish(), recorded ? Result<>{} : recorded.error(),
         request.ram ? write_file(*request.ram, player.machine().state().work_ram) : Result<>{},
         request.save_state ? write_file(*request.save_state, player.state()) : Result<>{},
         captures.write_vgm(game)});
}

Result<> check_pngs_are_within(const RunRequest& request, s64 frames) {
    if (const auto late = request.pngs.lower_bound(frames); late != request.pngs.end()) {
        return file_error(late->second,
                          fmt::format("a run of {} frames has no frame {}: they count from 0",
                                      frames, late->first));
    }
    return {};
}

// With no number of frames, until the scripts are done.
Result<> play_frames(const RunRequest& request, Game& game, std::optional<s64> frames) {
    const Interruption interruption;
    Captures captures{request};
    Result<> done = captures.open(game.player());
    if (done && request.record) {
        done = game.start_recording(*request.record);
    }
    Measurements measurements;
    s64 number = 0;
    for (; done && number != frames; ++number) {
        const Frame* const frame =
            request.bench ? measurements.play(game, !frames) : game.next_frame(!frames);
        if (frame == nullptr) {
            break;
        }
        done = first_failure(
            {captures.add(number, *frame, game), game.store(number % frames_between_stores == 0)});
        tell_warnings(game);
    }
    game.end_play();
    if (done && number != frames && Interruption::requested()) {
        // A video takes long to make, and is of use however short.
        const Result<> kept = first_failure({game.store(true), captures.finish_video()});
        tell_warnings(game);
        return kept ? Error{"interrupted"} : kept;
    }
    if (done) {
        done = first_failure(
            {write_final_files(request, game, captures), check_pngs_are_within(request, number)});
    }
    tell_warnings(game);
    if (done) {
        report(request, game, number, measurements);
    }
    return done;
}

Result<ExitStatus> run_watched(const RunRequest& request) {
    const auto opened = WatchedGame::open(request, WatchedGame::Afterwards::Left);
    if (!opened) {
        return opened.error();
    }
    WatchedGame& game = **opened;
    if (const auto played = play(request, game); !played) {
        return played.error();
    }
    const ExitStatus status = finish_scripts(game.session());
    return status == ExitStatus::Done && game.player().is_out_of_step() ? ExitStatus::OutOfStep
                                                                        : status;
}

}  // namespace

Result<> check_run_files(const RunRequest& request, std::vector<FileUse> uses) {
    std::ranges::move(game_file_uses(request), std::back_inserter(uses));
    uses.insert(uses.end(), {{"--hashes", request.hashes, true},
                             {"--wav", request.wav, true},
                             {"--vgm", request.vgm, true},
                             {"--ram", request.ram, true},
                             {"--video", request.video, true},
                             {"--save-state", request.save_state, true}});
    for (const auto& png : request.pngs) {
        uses.push_back({"--png", png.second, true});
    }
    // A run may well carry on from the state that it then replaces.
    if (request.save_state && request.options.state &&
        is_same_file(*request.save_state, *request.options.state)) {
        std::erase_if(uses, [](const FileUse& use) { return use.name == "--state"; });
    }
    return check_files_differ(uses);
}

PlayOptions play_options_for(const RunRequest& request) {
    const bool needs_both = request.bench || request.video;
    PlayOptions options = request.options;
    options.outputs = {.picture = needs_both || !request.lua.files.empty() || request.gdb ||
                                  request.hashes || request.save_state || !request.pngs.empty(),
                       .sound = needs_both || request.wav};
    return options;
}

void tell_warnings(Game& game) {
    for (const std::string& warning : game.take_warnings()) {
        fmt::print(stderr, "scarab: {}\n", warning);
    }
}

Result<> play(const RunRequest& request, Game& game) {
    tell_warnings(game);
    const Player& player = game.player();
    std::optional<s64> frames = request.frames;
    if (!frames && request.options.demo) {
        frames = std::max<s64>(player.demo_end().value_or(0) - player.frames_played(), 0);
    }
    const Result<> checked = frames ? check_pngs_are_within(request, *frames) : Result<>{};
    return checked ? play_frames(request, game, frames) : checked;
}

Result<ExitStatus> run(const RunRequest& request) {
    if (const auto checked = check_run_files(request); !checked) {
        return checked.error();
    }
    if (!request.lua.files.empty() || request.gdb) {
        return run_watched(request);
    }
    PlayOptions options = play_options_for(request);
    // Nothing goes back here but to the start, so the least will do.
    options.memory_for_past = request.record || request.save_state || request.vgm ? 1 : 0;
    const auto opened = Player::open(request.rom, options);
    if (!opened) {
        return opened.error();
    }
    const std::unique_ptr<Game> plain = plain_game(**opened, request.bench);
    Game& game = *plain;
    tell_warnings(game);
    if (const auto checked = check_symbol_files(request, game.player()); !checked) {
        return checked.error();
    }
    if (const auto played = play(request, game); !played) {
        return played.error();
    }
    return game.player().is_out_of_step() ? ExitStatus::OutOfStep : ExitStatus::Done;
}

}  // namespace scarab::cli

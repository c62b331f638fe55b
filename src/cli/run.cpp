#include "cli/run.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <nlohmann/json.hpp>

#include "cli/interruption.hpp"
#include "cli/watched_game.hpp"
#include "debugger/past/job.hpp"
#include "debugger/past/past.hpp"
#include "debugger/running/notes.hpp"
#include "debugger/sound/logs.hpp"
#include "debugger/symbols/discovery.hpp"
#include "formats/video_writer.hpp"
#include "formats/wav_writer.hpp"
#include "machine/machine.hpp"
#include "player/playhead.hpp"

namespace scarab::cli {

namespace {

// One failure does not cost the other files.
Result<> first_failure(std::initializer_list<Result<>> results) {
    const auto* failed = std::ranges::find_if(results, [](const Result<>& done) { return !done; });
    return failed != results.end() ? *failed : Result<>{};
}

// The files that grow frame by frame. They are opened first, so that a bad path fails at once.
class Captures {
public:
    explicit Captures(const RunRequest& request) : request_{request} {}

    Result<> open(const Player& player) {
        const double sample_rate = player.sample_rate();
        if (request_.hashes) {
            auto file = OutputFile::create(*request_.hashes);
            if (!file) {
                return file.error();
            }
            hashes_ = std::move(*file);
        }
        if (request_.wav) {
            auto file =
                WavWriter::create(*request_.wav, static_cast<u32>(std::lround(sample_rate)));
            if (!file) {
                return file.error();
            }
            wav_ = std::move(*file);
        }
        if (request_.vgm) {
            auto file = OutputFile::create(*request_.vgm);
            if (!file) {
                return file.error();
            }
            vgm_ = std::move(*file);
            first_frame_ = player.frames_played();
        }
        if (request_.video) {
            auto file = VideoWriter::create(
                *request_.video, {video_standard(player.region()), sample_rate, request_.blend});
            if (!file) {
                return file.error();
            }
            video_.emplace(std::move(*file));
        }
        return {};
    }

    Result<> add(s64 number, const Frame& frame, const Game& game) {
        const Picture& picture = frame.picture;
        if (hashes_) {
            hashes_->write(bytes_of(fmt::format("{} {} {} {:016x}\n", number, picture.width,
                                                picture.height, picture_hash(picture))));
        }
        if (wav_) {
            wav_->append(frame.sound);
        }
        const auto drawn =
            video_ || request_.pngs.contains(number) ? game.drawn_over(picture) : std::nullopt;
        const Picture& shown = drawn ? *drawn : picture;
        for (auto [png, end] = request_.pngs.equal_range(number); png != end; ++png) {
            if (auto written = write_png(png->second, shown); !written) {
                return written;
            }
        }
        return video_ ? video_->add(shown, frame.sound) : Result<>{};
    }

    Result<> finish() {
        return first_failure({hashes_ ? hashes_->commit() : Result<>{},
                              wav_ ? wav_->finish() : Result<>{}, finish_video()});
    }

    Result<> finish_video() { return video_ ? video_->finish() : Result<>{}; }

    // It comes from a replay.
    Result<> write_vgm(Game& game) {
        if (!vgm_) {
            return {};
        }
        const debugger::sound::LogRequest log{
            .file = *request_.vgm,
            .stretch = {first_frame_, game.player().frames_played() - 1},
            .muted = {}};
        Result<double> saved;
        const Result<> looked = game.look_back(
            [&](debugger::Past& past) { saved = save_log(past, log, std::move(*vgm_)); });
        return saved ? looked : saved.error();
    }

private:
    const RunRequest& request_;
    std::optional<OutputFile> hashes_;
    std::optional<WavWriter> wav_;
    std::optional<OutputFile> vgm_;
    s64 first_frame_ = 0;
    std::optional<VideoWriter> video_;
};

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
        fmt::print("{}\n", result.dump());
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
    // A benchmark is of the emulation alone.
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

std::optional<std::string> notice_of_death(const Player& player,
                                           const std::optional<debugger::Alarm>& alarm) {
    if (const auto lock_up = player.lock_up()) {
        return "the console locked up. " + *lock_up;
    }
    return alarm ? std::optional{fmt::format("frame {}: {} \"scarab check\" tells why.",
                                             alarm->frame, alarm->summary)}
                 : std::nullopt;
}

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
    PlainGame game{**opened, request.bench};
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
